#include "augment/grand.h"

#include "augment/masked_features.h"
#include "gnn/models/gcn.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GrandTest, ListDevices());

TEST_P(GrandTest, MatchesTheDenseFormula) {
  const Settings settings =
      GetDefaultSettings(Gcn(), Grand(), {{"consistency_weight", 3.0}, {"temperature", 0.25}});
  const TestRun run(MakeSmallData(), Gcn(), WithoutDropout(settings), device());
  const Tensors weights = CopyToDouble(run.weights());
  const auto predict = [&](int sample) {
    const MaskedFeatures masked(run.batch(), MaskedFeatures::Axis::kRows, 0.5,
                                run.rng().Child(sample).Child("thinning"));
    return ComputeReferenceStack(kReferenceGcn, run.GetAdjacency(),
                                 run.GetDenseFeatures().mul(masked.scale().cpu()), weights);
  };
  const Tensors logits = {predict(0), predict(1)};
  const at::Tensor power = logits[0].softmax(1).add(logits[1].softmax(1)).detach().pow(4);
  const auto loss = [&](const at::Tensor& z) {
    return run.ComputeReferenceLoss(z).add(
        z.softmax(1).sub(power.div(power.sum(1, true))).square().sum(1).mean(), 3);
  };
  ExpectSameWithGradients(run.ComputeLoss(Grand()), run.weights(),
                          loss(logits[0]).add(loss(logits[1])).div(2), weights);
}

}  // namespace

}  // namespace augbench
