#include "gnn/models/sampled/graphsaint_gat.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/leaky_relu.h>

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_sampled.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSaintGatTest, ListDevices());

at::Tensor ComputeReferenceAttentionLayer(ReferenceInputs& reference, const at::Tensor& h) {
  const at::Tensor s = reference.ApplyAffine(h).relu();
  const at::Tensor self_rows = ComputeReferenceLayerNorm(reference, s, 2);
  const at::Tensor t = reference.ApplyAffine(h).relu();
  ReferenceInputs norm = reference;
  reference.next_weight_index += 2;
  const auto heads = [](const at::Tensor& x) { return x.view({x.size(0), 2, -1}).transpose(0, 1); };
  const auto scores = [&](const at::Tensor& x) {
    return at::leaky_relu(heads(x).bmm(reference.TakeWeight().unsqueeze(2)), 0.2);
  };
  const at::Tensor to = scores(s);
  const at::Tensor sum =
      to.add(scores(t).transpose(1, 2)).mul(ComputeMeanMatrix(reference)).bmm(heads(t));
  return at::cat({self_rows, ComputeReferenceLayerNorm(norm, sum.transpose(0, 1).flatten(1), 2)},
                 1);
}

TEST_P(GraphSaintGatTest, MatchesTheDenseFormula) {
  ExpectSampledModelMatches(
      GraphSaintGat(),
      std::bind_front(ComputeReferenceSaint, ComputeReferenceAttentionLayer, false), device());
}

}  // namespace

}  // namespace augbench
