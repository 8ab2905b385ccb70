#ifndef BENCHMARKS_SEARCH_RECOMMENDATION_H_
#define BENCHMARKS_SEARCH_RECOMMENDATION_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/grid/experiment_config.h"
#include "benchmarks/search/saved_model.h"
#include "benchmarks/training/trainer.h"

namespace augbench {

// The winner of a study, and how it does on the test set, which chose nothing.
struct Recommendation {
  SavedModel model;         // for multi-label data it cannot be saved
  std::string description;  // such as "gcn + vanilla at layers=4"
  int64_t test_size = 0;
  std::vector<std::pair<std::string, ScoreInterval>> baselines;  // the majority class first
  std::vector<std::vector<int64_t>> confusion;  // counts by true and predicted class
  // For two classes: recall and precision of the positive one in percent, by descending threshold.
  std::vector<std::pair<double, double>> precision_recall;
  std::vector<std::string> notes;  // on what the budget left out, and on the checkpoint files
};

// The split on which the winner trains and is scored: split 0 of `holdout`.
absl::StatusOr<Split> MakeFinalSplit(const Dataset& data);

// For the sampling error of a score: the number of examples, or under a metric that weights classes
// equally, what it would be if all classes were as small as the smallest.
int64_t CountEffectiveExamples(const Dataset& data, std::span<const int32_t> examples,
                               Metric metric);

// Whether the weights of a run of `config` determine its predictions.
bool CanSaveWeights(const ExperimentConfig& config);

// Builds the model from `members`, which are runs of `config` on the final split, or else from one
// new run. It keeps all members if their ensemble beats their mean validation score, and otherwise
// the first. Its calibration and thresholds are fitted on the validation set.
absl::StatusOr<Recommendation> MakeRecommendation(const ExperimentConfig& config,
                                                  std::vector<Checkpoint> members,
                                                  const std::shared_ptr<const Dataset>& data,
                                                  const ReadOptions& read_options,
                                                  Trainer& trainer);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_RECOMMENDATION_H_
