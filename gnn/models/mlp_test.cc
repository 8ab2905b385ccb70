#include "gnn/models/mlp.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(MlpTest, ListDevices());

TEST_P(MlpTest, MatchesTheDenseFormulaWhateverTheEdges) {
  const auto reference = [](const at::Tensor& /*adjacency*/, at::Tensor h, const Tensors& weights) {
    for (size_t first = 0; first < weights.size(); first += 2)
      h = (first == 0 ? h : h.relu()).mm(weights[first]).add(weights[first + 1]);
    return h;
  };
  ExpectModelMatches(Mlp(), {}, reference, device());
}

}  // namespace

}  // namespace augbench
