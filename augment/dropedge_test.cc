#include "augment/dropedge.h"

#include <set>

#include "gnn/models/gcn.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(DropEdgeTest, ListDevices());

// On the path 0 - 1 - 2, a rate of 0.2 keeps floor(3.2) of the 4 edges.
TEST_P(DropEdgeTest, EachStepDropsOneOfFourDirectedEdges) {
  const Settings settings =
      WithoutDropout(GetDefaultSettings(Gcn(), DropEdge(), {{"drop_rate", 0.2}}));
  const TestRun run(MakePathData(3), Gcn(), settings, device());
  std::vector<double> losses;
  for (const auto& [target, source] : {std::pair(0, 1), {1, 0}, {1, 2}, {2, 1}}) {
    const at::Tensor adjacency = run.GetAdjacency();
    adjacency[target][source].zero_();
    const at::Tensor logits = ComputeReferenceStack(
        kReferenceGcn, adjacency, run.GetDenseFeatures(), CopyToDouble(run.weights()));
    losses.push_back(-logits[0].log_softmax(0)[run.data.labels[0]].item<double>());
  }

  std::set<int64_t> seen;
  for (int step = 0; step < 40; ++step, run.state.step().add_(1)) {
    const at::Tensor distances =
        CopyToDevice(losses, at::kCPU).sub(run.ComputeLoss(DropEdge()).item<double>()).abs();
    EXPECT_LT(distances.min().item<double>(), 1e-5);
    seen.insert(distances.argmin().item<int64_t>());
  }
  EXPECT_EQ(seen.size(), 4);
}

}  // namespace

}  // namespace augbench
