#ifndef GNN_TRAIN_EARLY_STOPPING_H_
#define GNN_TRAIN_EARLY_STOPPING_H_

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

#include "gnn/kernels/early_stopping.h"
#include "gnn/loader/targets.h"
#include "gnn/nn/parameters.h"

namespace augbench {

// Keeps the weights of the epoch with the best validation score. With accuracy as the metric it
// runs on the device, so that the host need not synchronize after each epoch.
class EarlyStopping {
 public:
  struct Options {
    Metric metric = Metric::kAccuracy;
    int64_t max_observations;
    int64_t patience = 0;             // 0 disables stopping
    bool break_ties_by_loss = false;  // if not, the first of the tied epochs is kept
    bool balance_classes = false;     // in the validation loss
  };

  struct History {
    std::vector<float> losses;
    std::vector<float> scores;
    int32_t best;                   // 0-based
    float best_validation_loss;     // 0 unless it breaks ties
    kernels::NonFinite non_finite;  // of the last observation
  };

  // Without validation nodes, logits are not needed and the last weights are kept.
  EarlyStopping(const Parameters& parameters, Examples validation, int64_t class_count,
                const Options& options);

  // Whether Observe meets the requirements of CudaGraphRunner.
  bool can_capture() const { return metric_ == Metric::kAccuracy || validation_.ids.empty(); }

  // Call after each epoch that updated the weights, with its loss and the validation nodes' logits.
  void Observe(const at::Tensor& loss, const at::Tensor& logits) const;

  // Whether `patience` observations have passed without improvement, or one was not finite.
  // Synchronizes with the device.
  bool ShouldStop() const;

  // Restores the best weights, and returns the history.
  History Finish() const;

 private:
  const Parameters& parameters_;
  Examples validation_;
  Metric metric_;
  int64_t patience_;
  at::Tensor labels_;
  Targets targets_;      // empty unless the loss breaks ties
  at::Tensor counters_;  // int32: the observation count, the best observation and a NonFinite
  at::Tensor losses_;
  at::Tensor scores_;
  at::Tensor best_validation_loss_;
  at::Tensor best_weights_;
};

}  // namespace augbench

#endif  // GNN_TRAIN_EARLY_STOPPING_H_
