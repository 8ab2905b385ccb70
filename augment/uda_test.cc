#include "augment/uda.h"

#include "gnn/models/gcn.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(UdaTest, ListDevices());

TEST_P(UdaTest, MatchesTheDenseFormula) {
  const Settings settings = GetDefaultSettings(Gcn(), Uda(),
                                               {{"threshold", 0.4},
                                                {"temperature", 0.5},
                                                {"mask_rate", 0.5},
                                                {"drop_rate", 0.3},
                                                {"consistency_weight", 2.0}});
  const TestRun run(MakeSmallData(), Gcn(), WithoutDropout(settings), device());
  const at::Tensor edges = run.batch().graph->SampleEdgeMask(0.3, run.rng().Child("arcs"));
  const at::Tensor nodes = run.batch().graph->SampleNodeMask(CopyToDevice<int32_t>({20}, device()),
                                                             run.rng().Child("nodes"));

  const Tensors weights = CopyToDouble(run.weights());
  const at::Tensor clean =
      ComputeReferenceStack(kReferenceGcn, run.GetAdjacency(), run.GetDenseFeatures(), weights);
  const at::Tensor augmented =
      ComputeReferenceStack(kReferenceGcn, run.GetAdjacency(edges),
                            run.GetDenseFeatures().mul(nodes.cpu()).mul(2), weights);
  const at::Tensor confident = clean.softmax(1).amax(1).gt(0.4);
  ASSERT_NEAR(confident.sum().item<double>(), 20, 19);
  const at::Tensor consistency =
      clean.detach().mul(2).softmax(1).mul(augmented.log_softmax(1)).sum(1).mul(confident).mean();
  ExpectSameWithGradients(run.ComputeLoss(Uda()), run.weights(),
                          run.ComputeReferenceLoss(clean).sub(consistency, 2), weights);
}

}  // namespace

}  // namespace augbench
