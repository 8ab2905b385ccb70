#include "gnn/models/graph/dgcnn.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/conv1d.h>
#include <ATen/ops/max_pool1d.h>

#include "gnn/testing/batch_models.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(DgcnnTest, ListDevices());

at::Tensor ComputeReferenceDgcnn(ReferenceInputs& reference) {
  ReferenceInputs head = reference;
  reference.next_weight_index = 8;
  const at::Tensor looped = reference.adjacency.clone().fill_diagonal_(1);
  Tensors states = {reference.features};
  for (int layer = 0; layer < 4; ++layer)
    states.push_back(
        reference.ApplyAffine(looped.mm(states.back())).div(looped.sum(1, true)).tanh());
  states.erase(states.begin());

  std::vector<int32_t> sizes(9);
  for (int graph = 0; graph < 9; ++graph)
    sizes[graph] = reference.data.graph_starts[graph + 1] - reference.data.graph_starts[graph];
  std::ranges::sort(sizes);
  const int64_t k = std::max(10, sizes[5]);  // the 0.6 quantile of nine
  const at::Tensor sorted = reference.PoolEachGraph(at::cat(states, 1), [&](const at::Tensor& x) {
    const at::Tensor rows =
        x.index_select(0, x.select(1, -1).argsort(/*stable=*/true, 0, /*descending=*/true));
    return at::constant_pad_nd(rows, {0, 0, 0, k - x.size(0)});
  });
  const at::Tensor pooled = at::max_pool1d(head.ApplyAffine(sorted).relu().transpose(1, 2), 2);
  const at::Tensor kernel = head.TakeWeight().view({5, 16, 32}).permute({2, 1, 0});
  const at::Tensor windows = at::conv1d(pooled, kernel, head.TakeWeight()).relu();
  return head.ApplyAffine(head.ApplyAffine(windows.transpose(1, 2).flatten(1)).relu());
}

TEST_P(DgcnnTest, MatchesTheDenseFormulaAloneAndInABatch) {
  ExpectGraphModelMatches(Dgcnn(), {}, ComputeReferenceDgcnn, device());
}

}  // namespace

}  // namespace augbench
