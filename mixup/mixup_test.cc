#include "mixup/mixup.h"

#include "gnn/models/gcn.h"
#include "gnn/ops/sampling.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(MixupTest, ListDevices());

// Without edges a GCN is an MLP, and the method is the Mixup of Zhang et al. (2018).
TEST_P(MixupTest, MixesFeaturesAndLabelsWithTheSameWeights) {
  for (const std::string lambda_per : {"pair", "step"}) {
    const Settings settings =
        GetDefaultSettings(Gcn(), Mixup(), {{"alpha", 2.0}, {"lambda_per", lambda_per}});
    const TestRun run(MakeSmallData(40, 0), Gcn(), WithoutDropout(settings), device());
    const DeviceRng& rng = run.rng();
    const int64_t pairs = std::ssize(run.split.train);
    const at::Tensor partners = SamplePermutation(pairs, rng.Child("partners")).cpu();
    const at::Tensor lambdas = SampleBeta(lambda_per == "pair" ? pairs : 1, 2, rng.Child("lambda"));
    const auto mix = [&](const at::Tensor& x) {
      return x.index_select(0, partners).lerp(x, lambdas.cpu().to(at::kDouble).unsqueeze(1));
    };

    const Tensors copies = CopyToDouble(run.weights());
    const at::Tensor features = mix(run.GetDenseFeatures().index_select(0, run.GetTrainingNodes()));
    const at::Tensor logits =
        ComputeReferenceStack(kReferenceGcn, features.new_zeros({pairs, pairs}), features, copies);
    const at::Tensor labels = mix(run.batch().targets.labels.cpu().to(at::kDouble));
    ExpectSameWithGradients(run.ComputeLoss(Mixup()), run.weights(),
                            logits.log_softmax(1).mul(labels).sum(1).mean().neg(), copies);
  }
}

}  // namespace

}  // namespace augbench
