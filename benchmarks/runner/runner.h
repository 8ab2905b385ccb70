#ifndef BENCHMARKS_RUNNER_RUNNER_H_
#define BENCHMARKS_RUNNER_RUNNER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "benchmarks/runner/environment.h"
#include "benchmarks/runner/plan.h"
#include "benchmarks/runner/progress_tracker.h"
#include "benchmarks/store/store.h"
#include "benchmarks/training/trainer.h"

namespace augbench {

struct RunnerOptions {
  int cores = 1;
  std::string build;
  double memory = GetMemoryLimit();  // in bytes
  // Called before the first run of each role and after every run, from any thread but never
  // concurrently.
  std::function<void(const RunProgress&)> on_progress = [](const RunProgress& /*progress*/) {};
  std::stop_token stop_token;   // checked before each run; running runs finish and are stored
  std::stop_token abort_token;  // like `stop_token`, but running runs end too, and are not stored
  // Receives the weights of each run that succeeds, from any thread but never concurrently.
  std::function<void(const RunRecord&, Checkpoint)> on_trained;
  bool retrains_stored = false;  // for a plan made without the store, to get stored runs' weights
};

struct CellFailures {
  int64_t count = 0;
  std::string cause;  // of one of the failed runs
};

// By index in Plan::cells.
using Failures = std::map<size_t, CellFailures>;

// Returns how many runs each trainer makes at once, when they share `core_count` cores.
std::vector<int> CountWorkersByTrainer(std::span<const std::unique_ptr<Trainer>> trainers,
                                       int core_count);

// Executes the plan's trials, resolves its searches and executes its final runs. Within each role
// it trains one dataset at a time, slowest runs first and as many in parallel as fit in memory,
// commits each run as it ends, and then stores the copies. Runs that another process has locked are
// deferred and awaited at the end.
//
// A run that fails or exceeds the memory limit alone is stored as failed; one that ran out of
// memory is first retried at lower concurrency. An error means that the store could not be written,
// that the data changed after planning, or Cancelled that a stop was requested; no run starts after
// it.
absl::StatusOr<Failures> RunPlan(Plan& plan, std::span<const std::unique_ptr<Trainer>> trainers,
                                 Store& store, const RunnerOptions& options);

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_RUNNER_H_
