#include "augment/vanilla.h"

#include "gnn/models/gcn.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(VanillaTest, ListDevices());

TEST_P(VanillaTest, IsCrossEntropyOnTheTrainingNodes) {
  const TestRun run(MakeSmallData(), Gcn(), WithoutDropout(GetDefaultSettings(Gcn(), Vanilla())),
                    device());
  const Tensors copies = CopyToDouble(run.weights());
  const at::Tensor logits =
      ComputeReferenceStack(kReferenceGcn, run.GetAdjacency(), run.GetDenseFeatures(), copies);
  ExpectSameWithGradients(run.ComputeLoss(Vanilla()), run.weights(),
                          run.ComputeReferenceLoss(logits), copies);
}

}  // namespace

}  // namespace augbench
