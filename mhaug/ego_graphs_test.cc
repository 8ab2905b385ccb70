#include "mhaug/ego_graphs.h"

#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/small_data.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(EgoGraphsTest, ListDevices());

at::Tensor MakeColumn(const std::vector<float>& values, c10::Device device) {
  return CopyToDevice(values, device).unsqueeze(1);
}

// On the path a - b - c, 5, 7 and 5 walks of two steps end at the nodes.
TEST_P(EgoGraphsTest, MatchesTheWorkedExample) {
  const EgoGraphs ego_graphs(DeviceGraph(MakePathData(3).graph, device()), 2);
  const at::Tensor retention = MakeColumn({0, 0, 0}, device());

  ego_graphs.ComputeEdgeRetention(MakeColumn({1, 0, 1, 1, 1, 1, 1}, device()),
                                  retention);  // without b -> a
  EXPECT_TRUE(IsClose(retention.neg().add(1), MakeColumn({4.0 / 5, 1.0 / 7, 0}, device())));

  ego_graphs.ComputeNodeRetention(MakeColumn({1, 1, 0}, device()), retention);  // without c
  EXPECT_TRUE(IsClose(retention.neg().add(1), MakeColumn({1.0 / 5, 2.0 / 7, 2.0 / 5}, device())));
}

TEST_P(EgoGraphsTest, IsolatedNodeIsUnchangedEvenIfWalkCountsOverflow) {
  const DeviceGraph device_graph(MakeSmallData(40, 400).graph, device());
  const at::Tensor retention = Randn({40, 1}).to(device());
  EgoGraphs(device_graph, 64)
      .ComputeEdgeRetention(device_graph.SampleEdgeMask(CopyToDevice<int32_t>({5}, device()),
                                                        MakeRngAtStep(0, device())),
                            retention);
  EXPECT_EQ(retention[39].item<float>(), 1);
  EXPECT_GT(retention.min().item<float>(), 0);
  EXPECT_LT(retention[1].item<float>(), 1);
}

}  // namespace

}  // namespace augbench
