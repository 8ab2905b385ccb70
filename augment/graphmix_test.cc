#include "augment/graphmix.h"

#include <ATen/ops/binary_cross_entropy.h>

#include <cmath>

#include "gnn/models/gcn.h"
#include "gnn/ops/sampling.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphMixTest, ListDevices());

TEST_P(GraphMixTest, MlpStepMatchesTheDenseFormula) {
  const TestRun run(MakeSmallData(), Gcn(),
                    WithoutDropout(GetDefaultSettings(Gcn(), GraphMix(), {{"twin_share", 1.0}})),
                    device());
  const Tensors w = CopyToDouble(run.weights());
  const auto compute_mlp_loss = [&](const at::Tensor& nodes, const at::Tensor& targets,
                                    const DeviceRng& rng) {
    const at::Tensor partners = SamplePermutation(nodes.numel(), rng.Child("partners")).cpu();
    const auto lambda = SampleBeta(1, 1, rng.Child("lambda")).item<double>();
    const auto mix = [&](const at::Tensor& x) {
      return x.index_select(0, partners).lerp(x, lambda);
    };
    const at::Tensor hidden =
        run.GetDenseFeatures().index_select(0, nodes).mm(w[0]).add(w[1]).relu();
    return at::binary_cross_entropy(mix(hidden).mm(w[2]).add(w[3]).softmax(1), mix(targets));
  };

  for (const auto& [updates, weight] :
       {std::pair(0, 10 * std::exp(-5)), {750, 10 * std::exp(-1.25)}, {1500, 10.0}}) {
    run.state.step().fill_(updates);
    const at::Tensor unlabeled = Iota(40).masked_select(Iota(40).remainder(3).ne(0));
    const at::Tensor sample = unlabeled.index_select(
        0, SamplePermutation(26, run.rng().Child("sample")).cpu().narrow(0, 0, 14));
    const at::Tensor powers =
        ComputeReferenceStack(kReferenceGcn, run.GetAdjacency(), run.GetDenseFeatures(), w)
            .detach()
            .softmax(1)
            .pow(10);
    const at::Tensor guesses = powers.div(powers.sum(1, true)).index_select(0, sample);
    const at::Tensor loss =
        compute_mlp_loss(run.GetTrainingNodes(), run.batch().targets.labels.cpu().to(at::kDouble),
                         run.rng().Child("labelled"))
            .add(compute_mlp_loss(sample, guesses, run.rng().Child("unlabelled")), weight);
    ExpectSameWithGradients(run.ComputeLoss(GraphMix()), run.weights(), loss, w, 1e-4);
  }
}

}  // namespace

}  // namespace augbench
