#include "gnn/models/resgcn.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(ResGcnTest, ListDevices());

at::Tensor ComputeReferenceResGcn(const at::Tensor& adjacency, const at::Tensor& x,
                                  const Tensors& weights) {
  const auto layer = [&](size_t first, const at::Tensor& h) {
    return kReferenceGcn.apply(adjacency, h, h, std::span(weights).subspan(first));
  };
  at::Tensor h = layer(0, x).relu();
  for (size_t first = 2; first + 2 < weights.size(); first += 2) h = h.add(layer(first, h).relu());
  return layer(weights.size() - 2, h);
}

TEST_P(ResGcnTest, MatchesTheDenseFormula) {
  ExpectModelMatches(ResGcn(), {}, ComputeReferenceResGcn, device());
}

}  // namespace

}  // namespace augbench
