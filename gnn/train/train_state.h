#ifndef GNN_TRAIN_TRAIN_STATE_H_
#define GNN_TRAIN_TRAIN_STATE_H_

#include <ATen/core/Tensor.h>

#include <functional>
#include <memory>

#include "gnn/loader/data_loader.h"
#include "gnn/train/method.h"
#include "gnn/train/task.h"

namespace augbench {

// A freshly initialized model with its loader. Tasks with the same seed and phase start from the
// same weights, whatever their method.
class TrainState {
 public:
  // `add_parameters` may add a method's own weights, which are then trained with the model's.
  explicit TrainState(Task task, const std::function<void(Parameters&)>& add_parameters = {});
  TrainState(const TrainState&) = delete;
  TrainState& operator=(const TrainState&) = delete;

  const Task& task() const { return task_; }
  const Model& model() const { return *model_; }
  const Parameters& parameters() const { return parameters_; }
  DataLoader& loader() const { return *loader_; }
  // One int32 on the device: the optimizer's steps so far in this phase.
  const at::Tensor& step() const { return step_; }
  // Changes with `step`.
  const DeviceRng& rng() const { return rng_; }

  MethodContext MakeMethodContext() const;

  // Returns logits with a row per example. Full-batch training fills all rows; other loaders fill
  // only those of the task's `validation` and `prediction_indices`.
  at::Tensor Predict() const;

 private:
  Task task_;
  RandomKey key_;
  Parameters parameters_;
  std::unique_ptr<Model> model_;
  TargetBuilder target_builder_;
  at::Tensor step_;
  DeviceRng rng_;
  std::unique_ptr<DataLoader> loader_;
};

}  // namespace augbench

#endif  // GNN_TRAIN_TRAIN_STATE_H_
