#ifndef GNN_DATA_TRAIN_RESULT_H_
#define GNN_DATA_TRAIN_RESULT_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace augbench {

// Diagnostic key for the best epoch's validation loss, set in runs that break ties by that loss.
inline constexpr char kValidationLoss[] = "validation_loss";

// The result of training. Scores are percentages at the epoch with the best validation score.
struct TrainResult {
  double validation = 0;
  double test = 0;
  int64_t best_epoch = 0;  // 1-based; 0 if the weights were never updated
  int64_t epochs = 0;      // epochs run, including MH-Aug's rejected proposals
  // "epoch", "loss" and "validation", each with a point per epoch that updated the weights.
  std::map<std::string, std::vector<float>> curves;
  // Method-specific values, such as MH-Aug's "accepted".
  std::map<std::string, double> diagnostics;
  // Warnings about a run that is still valid, such as "no updates".
  std::vector<std::string> flags;

  // The tie-breaker of validation scores; 0 for a run that does not record it.
  double GetValidationLoss() const {
    const auto loss = diagnostics.find(kValidationLoss);
    return loss == diagnostics.end() ? 0 : loss->second;
  }

  bool operator==(const TrainResult&) const = default;
};

}  // namespace augbench

#endif  // GNN_DATA_TRAIN_RESULT_H_
