#include "augment/bvat.h"

#include <cmath>

#include "augment/distant_nodes.h"
#include "gnn/models/gcn.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/sampling.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(BvatTest, ListDevices());

// The paper's formulas on dense matrices, with the run's own random samples.
class DenseBvat {
 public:
  DenseBvat(const Settings& changes, c10::Device device)
      : run(MakeSmallData(), Gcn(), WithoutDropout(GetDefaultSettings(Gcn(), Bvat(), changes)),
            device),
        weights_(CopyToDouble(run.weights())) {}

  at::Tensor SampleNoise(Distribution distribution) const {
    const at::Tensor buffer = Randn({40, 18}).to(run.batch().graph->device());
    return FillRandom(buffer, distribution, run.rng().Child("search")).cpu().to(at::kDouble);
  }

  at::Tensor ComputeDivergence(const at::Tensor& r, const at::Tensor& nodes) const {
    return ComputeLogits(r.mul(0))
        .detach()
        .softmax(1)
        .mul(ComputeLogits(r).log_softmax(1))
        .sum(1)
        .index_select(0, nodes)
        .mean()
        .neg();
  }

  at::Tensor ComputeDivergenceGradient(const at::Tensor& r, const at::Tensor& nodes) const {
    const Tensors inputs = CopyToDouble({r});
    return ComputeGradients(ComputeDivergence(inputs[0], nodes), inputs)[0];
  }

  void ExpectLossAt(const at::Tensor& r, const at::Tensor& nodes) const {
    const at::Tensor clean = ComputeLogits(r.mul(0));
    const at::Tensor entropy = clean.softmax(1).mul(clean.log_softmax(1)).sum(1).mean().neg();
    const at::Tensor loss =
        run.ComputeReferenceLoss(clean).add(ComputeDivergence(r, nodes), 1e3).add(entropy, 0.7);
    ExpectSameWithGradients(run.ComputeLoss(Bvat()), run.weights(), loss, weights_, 5e-3);
  }

  TestRun run;

 private:
  at::Tensor ComputeLogits(const at::Tensor& r) const {
    return ComputeReferenceStack(kReferenceGcn, run.GetAdjacency(), run.GetDenseFeatures().add(r),
                                 weights_);
  }

  Tensors weights_;
};

TEST_P(BvatTest, VariantOTakesAdamStepsOnThePerturbation) {
  const DenseBvat reference({{"adversarial_weight", 1e3}}, device());
  at::Tensor r = reference.SampleNoise(Distribution::kTruncatedNormal).mul(0.01);
  at::Tensor mean = r.mul(0);
  at::Tensor square = r.mul(0);
  for (int step = 1; step <= 10; ++step) {
    const at::Tensor ascent = reference.ComputeDivergenceGradient(r, Iota(40)).sub(r);
    mean = mean.lerp(ascent, 0.1);
    square = square.lerp(ascent.square(), 0.001);
    r = r.add(mean.div(1 - std::pow(0.9, step))
                  .div(square.div(1 - std::pow(0.999, step)).sqrt().add(1e-8)),
              1e-3);
  }
  reference.ExpectLossAt(r, Iota(40));
}

TEST_P(BvatTest, VariantSTakesOnePowerIteration) {
  // A larger `probe` than the paper's keeps float rounding error out of the comparison.
  const DenseBvat reference({{"variant", "s"}, {"adversarial_weight", 1e3}, {"probe", 0.01}},
                            device());
  RandomStream random(reference.run.method_key());
  const at::Tensor nodes =
      CopyToDevice(SampleDistantNodes(reference.run.data.graph.Copy(), 100, 4, random), at::kCPU);
  const auto unit_rows = [](const at::Tensor& x) {
    const at::Tensor scaled = x.div(x.abs().max());
    return scaled.div(scaled.square().sum(1, true).add(1e-6).sqrt());
  };
  reference.ExpectLossAt(
      unit_rows(reference.ComputeDivergenceGradient(
                    unit_rows(reference.SampleNoise(Distribution::kNormal)).mul(0.01), nodes))
          .mul(0.03),
      nodes);
}

}  // namespace

}  // namespace augbench
