// Assertions for the models that train on mini-batches.

#ifndef GNN_TESTING_BATCH_MODELS_H_
#define GNN_TESTING_BATCH_MODELS_H_

#include <functional>
#include <vector>

#include "gnn/spec/spec.h"
#include "gnn/testing/tensors.h"

namespace augbench {

// The inputs of a dense reference model, in double on the CPU. It consumes the weights in the order
// in which the model created them.
struct ReferenceInputs {
  at::Tensor TakeWeight() { return weights.at(next_weight_index++); }
  // x W + b.
  at::Tensor ApplyAffine(const at::Tensor& x);
  // Training mode, so the running statistics are skipped.
  at::Tensor ApplyBatchNorm(const at::Tensor& x);
  // Applies `pool` to each graph's rows, and stacks the results.
  at::Tensor PoolEachGraph(const at::Tensor& x,
                           const std::function<at::Tensor(const at::Tensor&)>& pool) const;

  const Dataset& data;
  at::Tensor adjacency;  // without self loops
  at::Tensor features;
  Tensors weights;
  size_t next_weight_index = 0;
  at::Tensor penalty;  // set by the reference model, if it has a penalty
};

using ReferenceModel = std::function<at::Tensor(ReferenceInputs&)>;

// Compares logits, penalty and gradients in training, without dropout and with some edges dropped.
// Then expects that in evaluation each graph gets the same logits alone as in a batch.
void ExpectGraphModelMatches(const ModelSpec& model, const Settings& changes,
                             const ReferenceModel& reference, c10::Device device);

void ExpectIgnoresNodeOrder(const ModelSpec& model, c10::Device device);

// Compares logits and gradients on a whole graph, with sparse and with dense features, and then the
// logits of layer-wise evaluation. The model has three layers.
void ExpectSampledModelMatches(const ModelSpec& model, const ReferenceModel& reference,
                               c10::Device device);

}  // namespace augbench

#endif  // GNN_TESTING_BATCH_MODELS_H_
