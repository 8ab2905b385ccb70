// Nested comparison of methods: one observation is a whole search on its own outer split, so the
// variance of the search is included in the significance test.

#ifndef BENCHMARKS_SEARCH_COMPARISON_H_
#define BENCHMARKS_SEARCH_COMPARISON_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/search/search_space.h"
#include "benchmarks/search/trial_runner.h"

namespace augbench {

// Returns the rule of the outer splits: the data's own if it has several; new training and
// validation sets for its test set if it has one; and otherwise wholly new splits.
SplitRule ChooseOuterSplit(const Dataset& data);

// The core-seconds of all the arms' trials on one split.
double EstimateObservationSeconds(std::span<const Arm> arms, const RuntimeModel& runtime);

struct ComparisonResult {
  std::vector<std::string> final_keys;
  std::vector<std::string> failures;         // for each arm whose trials all failed on some split
  std::vector<std::string> unfinished_arms;  // the names of those without a final run
};

// Makes up to `observation_count` observations, until the runner's deadline. In each, every arm
// runs all its trials on one outer split, and the best on validation is stored as the arm's final
// run.
absl::StatusOr<ComparisonResult> RunComparison(std::span<const Arm> arms, const Dataset& data,
                                               int64_t observation_count, TrialRunner& runner,
                                               Store& store);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_COMPARISON_H_
