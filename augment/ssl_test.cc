#include "augment/ssl.h"

#include "gnn/models/gcn.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"
#include "gnn/train/trainer.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(SslTest, ListDevices());

// Returns the fraction of the hidden layer's variance that lies between the communities.
double ComputeClassSeparation(const TestRun& run, const Parameters& parameters) {
  const at::Tensor hidden =
      run.GetDenseFeatures().mm(parameters.tensors()[0].detach().cpu().to(at::kDouble));
  const at::Tensor by_community = hidden.sub(hidden.mean(0)).unflatten(0, {3, -1});
  return by_community.mean(1).square().mean().div(by_community.square().mean()).item<double>();
}

TEST_P(SslTest, PretrainingSeparatesCommunitiesAndTransfersAllButTheLastLayer) {
  Execute([] {
    const auto compute_separation_gain = [](int64_t seed) {
      const TestRun run(MakeCommunityData(), Gcn(), GetDefaultSettings(Gcn(), Ssl()), device(),
                        seed);
      const TrainState fresh(run.state.task());
      const TrainState pretrained(run.state.task());
      EXPECT_TRUE(Pretrain(pretrained).ok());
      EXPECT_TRUE(pretrained.parameters().tensors()[2].equal(fresh.parameters().tensors()[2]));
      return ComputeClassSeparation(run, pretrained.parameters()) /
             ComputeClassSeparation(run, fresh.parameters());
    };
    EXPECT_GT(AverageOverSeeds(compute_separation_gain), 3);
  });
}

TEST_P(SslTest, RejectsAModelWithoutHiddenLayers) {
  Execute([] {
    const TestRun run(
        MakeSmallData(), Gcn(),
        GetDefaultSettings(Gcn(), Ssl(), {{"layers", int64_t{1}}, {"epochs", int64_t{2}}}),
        device());
    EXPECT_EQ(Pretrain(run.state).code(), absl::StatusCode::kInvalidArgument);
  });
}

}  // namespace

}  // namespace augbench
