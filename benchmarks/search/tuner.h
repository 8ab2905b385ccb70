// The phases of `tune`, and their fractions of its budget. docs/tuning.md explains them.

#ifndef BENCHMARKS_SEARCH_TUNER_H_
#define BENCHMARKS_SEARCH_TUNER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/search/recommendation.h"
#include "benchmarks/search/search_space.h"
#include "benchmarks/search/trial_runner.h"

namespace augbench {

// Upper limits on a study. Without one, the time budget decides.
struct SearchBudget {
  std::optional<int64_t> trials;  // backbone candidates of each search; 1 keeps the defaults
  std::optional<int64_t> reruns;  // observations of each comparison
};

// Returns the reference seconds of a study without a deadline; see TrialRunner.
double GetReferenceSeconds(const SearchSpace& space, const DataSize& size,
                           const SearchBudget& budget);

struct TunerOptions {
  std::shared_ptr<const Dataset> data;
  ReadOptions read_options;
  SearchBudget budget;
  bool keeps_all_methods = false;  // if not, the budget may drop the most expensive ones
  std::function<void(const std::string&)> on_message;  // receives a line of progress
};

struct TunerResult {
  Recommendation recommendation;
  std::vector<std::string> final_keys;  // of the comparisons' runs
  std::vector<std::string> failures;
};

// Searches the backbone, then the methods on it, trains the winner's ensemble, and spends the rest
// of the budget on comparing the methods. Fails if no candidate can be trained.
absl::StatusOr<TunerResult> RunTuner(const SearchSpace& space, const TunerOptions& options,
                                     TrialRunner& runner, Trainer& trainer, Store& store);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_TUNER_H_
