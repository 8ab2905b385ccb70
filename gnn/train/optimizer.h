#ifndef GNN_TRAIN_OPTIMIZER_H_
#define GNN_TRAIN_OPTIMIZER_H_

#include <ATen/core/Tensor.h>

#include "gnn/kernels/optimizer_step.h"
#include "gnn/nn/parameters.h"

namespace augbench {

using kernels::UpdateRule;

struct OptimizerSettings {
  UpdateRule rule = UpdateRule::kAdam;
  double learning_rate;
  double weight_decay;
  double clip_norm = 0;  // 0 disables clipping
  double clip_value = 0;
};

class Optimizer {
 public:
  // `steps_taken` is one int32 on the device, which the caller advances after each Step.
  Optimizer(const Parameters& parameters, OptimizerSettings settings, at::Tensor steps_taken);

  // Updates the parameters from the gradient of `loss`. Those without a gradient are unchanged.
  void Step(const at::Tensor& loss);

  // Has no effect on a step that is replayed from a CUDA graph.
  void HalveLearningRate() { settings_.learning_rate /= 2; }

 private:
  const Parameters& parameters_;
  OptimizerSettings settings_;
  at::Tensor steps_taken_;
  at::Tensor means_;
  at::Tensor squares_;
};

}  // namespace augbench

#endif  // GNN_TRAIN_OPTIMIZER_H_
