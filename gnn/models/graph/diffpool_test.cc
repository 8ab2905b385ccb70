#include "gnn/models/graph/diffpool.h"

#include <ATen/ops/block_diag.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

#include "gnn/testing/batch_models.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(DiffPoolTest, ListDevices());

at::Tensor ComputeReferenceBlock(ReferenceInputs& reference, const at::Tensor& adjacency,
                                 at::Tensor h) {
  Tensors states;
  for (int layer = 0; layer < 3; ++layer) {
    const at::Tensor neighbors =
        adjacency.mm(h).div(adjacency.sum(1, true).clamp_min(1)).mm(reference.TakeWeight());
    h = neighbors.add(reference.ApplyAffine(h));
    if (layer < 2) h = reference.ApplyBatchNorm(h.relu());
    states.push_back(h);
  }
  return at::cat(states, 1);
}

// The whole batch as one block-diagonal graph.
at::Tensor ComputeReferenceDiffPool(ReferenceInputs& reference) {
  const int64_t graphs = reference.data.examples();
  std::vector<int64_t> sizes(graphs);
  for (int64_t i = 0; i < graphs; ++i)
    sizes[i] = reference.data.graph_starts[i + 1] - reference.data.graph_starts[i];
  at::Tensor adjacency = reference.adjacency;
  at::Tensor h = reference.features;
  Tensors maxima;
  reference.penalty = h.new_zeros({});
  for (int level = 0; level < 2; ++level) {
    const int64_t largest = std::ranges::max(sizes);
    const at::Tensor embedded = ComputeReferenceBlock(reference, adjacency, h);
    const at::Tensor soft =
        reference.ApplyAffine(ComputeReferenceBlock(reference, adjacency, h)).softmax(1);
    EXPECT_EQ(soft.size(1), (largest + 3) / 4);
    const at::Tensor s = at::block_diag(soft.split_with_sizes(sizes));
    reference.penalty =
        reference.penalty.add(adjacency.sub(s.mm(s.t())).norm().div(graphs * largest * largest))
            .sub(soft.mul(soft.log()).sum(1).mean());
    h = s.t().mm(embedded);
    adjacency = s.t().mm(adjacency).mm(s);
    sizes.assign(graphs, soft.size(1));
    maxima.push_back(h.view({graphs, sizes[0], -1}).amax(1));
  }
  maxima.push_back(
      ComputeReferenceBlock(reference, adjacency, h).view({graphs, sizes[0], -1}).amax(1));
  return reference.ApplyAffine(reference.ApplyAffine(at::cat(maxima, 1)).relu());
}

TEST_P(DiffPoolTest, MatchesTheDenseFormulaAndItsLossesAloneAndInABatch) {
  ExpectGraphModelMatches(DiffPool(), {{"hidden", int64_t{6}}}, ComputeReferenceDiffPool, device());
}

}  // namespace

}  // namespace augbench
