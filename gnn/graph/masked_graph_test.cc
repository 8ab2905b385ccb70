#include "gnn/graph/masked_graph.h"

#include <cmath>

#include "gmock/gmock.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

using ::testing::FloatEq;
using ::testing::Pointwise;

BACKEND_TEST_SUITE(MaskedGraphTest, ListDevices());

// Edges 1 -> 0 of weight 2 and 2 -> 0 of weight 6. The entries are those after node 0's loop, and
// then the other two loops.
std::vector<float> ComputeEdgeWeights(Normalization normalization, const std::vector<float>& kept,
                                      bool average, c10::Device device) {
  const std::vector<float> weights = {2, 6};
  const DeviceGraph device_graph(Csr{3, {0, 2, 2, 2}, {1, 2}}, device, {weights, average});
  const MaskedGraph masked_graph(
      device_graph, kept.empty() ? at::Tensor() : CopyToDevice(kept, device).unsqueeze(1));
  return CopyToHost(
      masked_graph.GetNormalizedAdjacency(device_graph.full(), normalization).values());
}

auto EqualsFloats(const std::vector<float>& values) { return Pointwise(FloatEq(), values); }

TEST_P(MaskedGraphTest, WeightsCountInDegreesAndCoefficients) {
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kSymmetric, {}, false, device()),
              EqualsFloats({1.0 / 9, 2.0 / 3, 2, 1, 1}));
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kMean, {}, false, device()),
              EqualsFloats({0, 0.25, 0.75, 0, 0}));
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kMean, {1, 1, 0, 1, 1}, false, device()),
              EqualsFloats({0, 1, 0, 0, 0}));
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kSum, {1, 1, 0, 1, 1}, false, device()),
              EqualsFloats({1, 2, 0, 1, 1}));
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kNeighborSum, {}, false, device()),
              EqualsFloats({0, 2, 6, 0, 0}));
}

TEST_P(MaskedGraphTest, SamplerWeightsAreOnlyRescaledForDroppedEdges) {
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kMean, {}, true, device()),
              EqualsFloats({0, 2, 6, 0, 0}));
  EXPECT_THAT(ComputeEdgeWeights(Normalization::kMean, {1, 1, 0, 1, 1}, true, device()),
              EqualsFloats({0, 4, 0, 0, 0}));
}

}  // namespace

}  // namespace augbench
