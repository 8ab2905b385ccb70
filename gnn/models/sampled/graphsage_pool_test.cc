#include "gnn/models/sampled/graphsage_pool.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_sampled.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSagePoolTest, ListDevices());

TEST_P(GraphSagePoolTest, MatchesTheDenseFormula) {
  const auto pool = [](ReferenceInputs& reference, const at::Tensor& h) {
    const at::Tensor pooled =
        reference.adjacency.unsqueeze(2).mul(reference.ApplyAffine(h).relu()).amax(1);
    return pooled.mm(reference.TakeWeight());
  };
  ExpectSampledModelMatches(GraphSagePool(), std::bind_front(ComputeReferenceSage, pool), device());
}

}  // namespace

}  // namespace augbench
