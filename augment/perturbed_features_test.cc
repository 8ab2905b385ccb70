#include "augment/perturbed_features.h"

#include "gnn/models/gcn.h"
#include "gnn/ops/activation.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(PerturbedFeaturesTest, ListDevices());

TEST_P(PerturbedFeaturesTest, ActAsTheSumUnderOneDropoutMask) {
  const TestRun run(MakeSmallData(40, 70, 0.1), Gcn(), GetDefaultSettings(Gcn(), {}), device());
  const DeviceRng& rng = run.rng();
  const at::Tensor weight = run.weights()[0];
  const at::Tensor perturbation = Randn({40, 18}).to(device()).requires_grad_();
  for (const auto gradient_target : {PerturbedFeatures::GradientTarget::kWeights,
                                     PerturbedFeatures::GradientTarget::kPerturbation}) {
    const Tensors learned = {
        gradient_target == PerturbedFeatures::GradientTarget::kWeights ? weight : perturbation};
    const PerturbedFeatures features(*run.batch().features, perturbation, gradient_target);
    const auto sum = [&] {
      return run.GetDenseFeatures().to(device(), at::kFloat).add(perturbation);
    };
    ExpectSameWithGradients(features.Matmul(weight), learned, sum().mm(weight), learned);
    ExpectSameWithGradients(features.MatmulWithDropout(weight, 0.4, rng), learned,
                            ApplyDropout(sum(), 0.4, rng).mm(weight), learned);
  }
}

}  // namespace

}  // namespace augbench
