// Estimates how long a plan will take on this machine.

#ifndef BENCHMARKS_RUNNER_TIME_ESTIMATE_H_
#define BENCHMARKS_RUNNER_TIME_ESTIMATE_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "benchmarks/runner/plan.h"
#include "benchmarks/training/trainer.h"

namespace augbench {

// Corrects the estimates of the plan's cells by measurements. A cell takes the mean time of its
// stored runs on the trainer's hardware. Cells with the same dataset, model and method share a
// correction. If the rest is long, its most expensive cells are timed for a few epochs, within a
// hundredth of their time and about a minute. All other cells take the mean correction.
//
// `store` may be null. A cell that fails or needs more than `memory_bytes` is not timed.
absl::Status CalibrateEstimates(Plan& plan, const Store* store, Trainer& trainer,
                                double memory_bytes);

// The time of a plan's pending runs, in seconds on one core.
struct TimeEstimate {
  double seconds = 0;
  // Up to three of "DATASET MODEL METHOD", with trials included, the most expensive first.
  std::vector<std::pair<std::string, double>> costliest_cells;
};

TimeEstimate EstimatePendingTime(const Plan& plan);

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_TIME_ESTIMATE_H_
