#include "gnn/models/graphsage.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSageTest, ListDevices());

TEST_P(GraphSageTest, MatchesTheDenseFormula) {
  ExpectModelMatches(GraphSage(), {}, std::bind_front(ComputeReferenceStack, kReferenceGraphSage),
                     device());
}

TEST_P(GraphSageTest, MatchesTheDenseFormulaWithAClassifier) {
  const auto reference = [](const at::Tensor& adjacency, const at::Tensor& x, const Tensors& w) {
    return ComputeReferenceStack(kReferenceGraphSage, adjacency, x, {w.begin(), w.end() - 2})
        .relu()
        .mm(w[w.size() - 2])
        .add(w.back());
  };
  ExpectModelMatches(GraphSage(), {{"classifier", "linear"}}, reference, device());
}

}  // namespace
}  // namespace augbench
