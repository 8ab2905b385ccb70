#include "gnn/testing/reference_sampled.h"

#include <ATen/ops/cat.h>

namespace augbench {

namespace {

at::Tensor NormalizeToUnitNorm(const at::Tensor& x) { return x.div(x.norm(2, 1, true)); }

at::Tensor ComputeReferenceTransform(ReferenceInputs& reference, const at::Tensor& x) {
  return ComputeReferenceLayerNorm(reference, reference.ApplyAffine(x).relu(), 1);
}

}  // namespace

at::Tensor ComputeMeanMatrix(const ReferenceInputs& reference) {
  return reference.adjacency.div(reference.adjacency.sum(1, true).clamp_min(1));
}

at::Tensor ComputeReferenceSage(const ReferenceConv& aggregate, ReferenceInputs& reference) {
  ReferenceInputs head = reference;
  reference.next_weight_index = 2;
  at::Tensor h = reference.features;
  for (int layer = 0; layer < 3; ++layer) {
    if (layer > 0) h = h.relu();
    h = at::cat({h.mm(reference.TakeWeight()), aggregate(reference, h)}, 1);
  }
  return head.ApplyAffine(NormalizeToUnitNorm(h));
}

at::Tensor ComputeReferenceLayerNorm(ReferenceInputs& reference, const at::Tensor& x,
                                     int64_t groups) {
  const at::Tensor parts = x.view({x.size(0), groups, -1});
  const at::Tensor centered = parts.sub(parts.mean(2, true));
  const at::Tensor scaled = centered.div(centered.square().mean(2, true).add(1e-9).sqrt())
                                .flatten(1)
                                .mul(reference.TakeWeight());
  return scaled.add(reference.TakeWeight());
}

at::Tensor ComputeReferenceSaintLayer(ReferenceInputs& reference, const at::Tensor& h) {
  return at::cat({ComputeReferenceTransform(reference, h),
                  ComputeReferenceTransform(reference, ComputeMeanMatrix(reference).mm(h))},
                 1);
}

at::Tensor ComputeReferenceSaint(const ReferenceConv& layer, bool jumping_knowledge,
                                 ReferenceInputs& reference) {
  ReferenceInputs head = reference;
  reference.next_weight_index = 6;
  Tensors states = {layer(reference, reference.features)};
  while (states.size() < 3) states.push_back(layer(reference, states.back()));
  return head.ApplyAffine(NormalizeToUnitNorm(
      ComputeReferenceTransform(head, jumping_knowledge ? at::cat(states, 1) : states.back())));
}

}  // namespace augbench
