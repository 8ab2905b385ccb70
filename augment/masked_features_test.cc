#include "augment/masked_features.h"

#include "augment/dropnode.h"
#include "augment/feature_mask.h"
#include "gnn/models/graphsage.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(MaskedFeaturesTest, ListDevices());

void ExpectDenseFormula(const MethodSpec& method, MaskedFeatures::Axis axis, c10::Device device) {
  const TestRun run(MakeSmallData(), GraphSage(),
                    WithoutDropout(GetDefaultSettings(GraphSage(), method)), device);
  double masked_fraction = 0;
  constexpr int kSteps = 30;
  for (int step = 0; step < kSteps; ++step, run.state.step().add_(1)) {
    const at::Tensor kept =
        MaskedFeatures(run.batch(), axis, 0.3, run.rng().Child("thinning")).scale().cpu().gt(0);
    masked_fraction += 1 - kept.to(at::kDouble).mean().item<double>();
    const at::Tensor features =
        run.GetDenseFeatures().mul(axis == MaskedFeatures::Axis::kRows ? kept : kept.t()).div(0.7);
    const Tensors weights = CopyToDouble(run.weights());
    ExpectSameWithGradients(run.ComputeLoss(method), run.weights(),
                            run.ComputeReferenceLoss(ComputeReferenceStack(
                                kReferenceGraphSage, run.GetAdjacency(), features, weights)),
                            weights);
  }
  EXPECT_NEAR(masked_fraction / kSteps, 0.3, 0.06);
}

TEST_P(MaskedFeaturesTest, DropNodeZeroesRowsAndRescales) {
  ExpectDenseFormula(DropNode(), MaskedFeatures::Axis::kRows, device());
}

TEST_P(MaskedFeaturesTest, FeatureMaskZeroesColumnsAndRescales) {
  ExpectDenseFormula(FeatureMask(), MaskedFeatures::Axis::kColumns, device());
}

}  // namespace

}  // namespace augbench
