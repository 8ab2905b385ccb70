#include "gnn/models/gcn.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GcnTest, ListDevices());

TEST_P(GcnTest, MatchesTheDenseFormula) {
  ExpectModelMatches(Gcn(), {}, std::bind_front(ComputeReferenceStack, kReferenceGcn), device());
}

TEST_P(GcnTest, DropoutIsTheSameWhicheverRowsAreComputed) {
  const TestRun run(MakeSmallData(), Gcn(),
                    GetDefaultSettings(Gcn(), {}, {{"input_dropout", 0.5}, {"bias", false}}),
                    device());
  const BlockList full = run.batch().graph->GetFullBlocks(2);
  const at::Tensor pruned =
      run.Forward(ForwardContext(run.batch().blocks, *run.batch().masked_graph, run.rng()));
  const at::Tensor all = run.Forward(ForwardContext(full, *run.batch().masked_graph, run.rng()));
  EXPECT_TRUE(IsClose(pruned, all.cpu().index_select(0, run.GetTrainingNodes())));
  EXPECT_FALSE(IsClose(pruned, run.Evaluate(run.batch().blocks)));
}

}  // namespace

}  // namespace augbench
