#include "gnn/models/sampled/graphsage_mean.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_sampled.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSageMeanTest, ListDevices());

TEST_P(GraphSageMeanTest, MatchesTheDenseFormula) {
  const auto mean = [](ReferenceInputs& reference, const at::Tensor& h) {
    return ComputeMeanMatrix(reference).mm(h).mm(reference.TakeWeight());
  };
  ExpectSampledModelMatches(GraphSageMean(), std::bind_front(ComputeReferenceSage, mean), device());
}

}  // namespace

}  // namespace augbench
