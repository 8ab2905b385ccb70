#include "gnn/models/graph/graph_gcn.h"

#include "gnn/testing/batch_models.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphGcnTest, ListDevices());

at::Tensor ComputeReferenceGcn(ReferenceInputs& reference) {
  ReferenceInputs head = reference;
  reference.next_weight_index = 4;
  const at::Tensor looped = reference.adjacency.clone().fill_diagonal_(1);
  const at::Tensor scale = looped.sum(1, true).rsqrt();
  at::Tensor h = reference.features;
  for (int layer = 0; layer < 3; ++layer)
    h = reference.ApplyAffine(looped.mul(scale).mul(scale.t()).mm(h)).relu();
  return head.ApplyAffine(
      head.ApplyAffine(reference.PoolEachGraph(h, [](const at::Tensor& x) { return x.mean(0); }))
          .relu());
}

TEST_P(GraphGcnTest, MatchesTheDenseFormulaAloneAndInABatch) {
  ExpectGraphModelMatches(GraphGcn(), {}, ComputeReferenceGcn, device());
}

TEST_P(GraphGcnTest, IgnoresNodeOrder) { ExpectIgnoresNodeOrder(GraphGcn(), device()); }

}  // namespace

}  // namespace augbench
