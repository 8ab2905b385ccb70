#ifndef GNN_TESTING_TEST_RUN_H_
#define GNN_TESTING_TEST_RUN_H_

#include <ATen/core/Tensor.h>

#include "gnn/testing/small_data.h"
#include "gnn/testing/tensors.h"
#include "gnn/train/train_state.h"

namespace augbench {

// The options' defaults, and then `overrides`.
Settings GetDefaultSettings(const ModelSpec& model, const MethodSpec& method,
                            const Settings& overrides = {});

// Turns off every option that is a dropout rate.
Settings WithoutDropout(Settings settings);

// The loss of the first update that the method allows, on the first batch after its transforms.
at::Tensor ComputeFirstLoss(const MethodSpec& method, const TrainState& state);

// The mean of `compute_score(seed)` over several seeds. Training amplifies rounding, which differs
// between instruction sets, so a bound on one seed's score is not portable.
template <class ComputeScore>
double AverageOverSeeds(const ComputeScore& compute_score, int64_t seed_count = 4) {
  double total = 0;
  for (int64_t seed = 0; seed < seed_count; ++seed) total += compute_score(seed);
  return total / static_cast<double>(seed_count);
}

// A full-batch model on a dataset's own split, with dense copies of its inputs for reference
// implementations.
struct TestRun {
  TestRun(Dataset dataset, const ModelSpec& model, Settings resolved, c10::Device device,
          int64_t seed = 3);

  const Batch& batch() const { return *state.loader().full_batch(); }
  const DeviceRng& rng() const { return state.rng(); }
  RandomKey method_key() const { return state.MakeMethodContext().key; }
  const Tensors& weights() const { return state.parameters().tensors(); }

  at::Tensor Forward(const ForwardContext& forward_context) const {
    return state.model().Forward(*batch().features, forward_context);
  }
  at::Tensor Evaluate(const BlockList& blocks) const;
  at::Tensor ComputeLoss(const MethodSpec& method) const { return ComputeFirstLoss(method, state); }

  // In double on the CPU. Row v, column u is 1 for a kept edge from u to v; there are no self
  // loops.
  at::Tensor GetAdjacency(const at::Tensor& kept = {}) const;
  at::Tensor GetDenseFeatures() const;
  at::Tensor GetTrainingNodes() const;
  // The cross-entropy on the training nodes, from the logits of all nodes.
  at::Tensor ComputeReferenceLoss(const at::Tensor& logits) const;

  Dataset data;
  Split split;
  Settings settings;
  TrainState state;
};

}  // namespace augbench

#endif  // GNN_TESTING_TEST_RUN_H_
