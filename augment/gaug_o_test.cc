#include "augment/gaug_o.h"

#include "augment/vanilla.h"
#include "gmock/gmock.h"
#include "gnn/models/gcn.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"
#include "gnn/train/trainer.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GAugOTest, ListDevices());

std::vector<float> TrainAndGetLosses(const MethodSpec& method, Settings changes,
                                     c10::Device device) {
  changes.insert({{"epochs", int64_t{15}}, {"beta", 0.0}, {"network_pretraining", 0.0}});
  const TestRun run(MakeSmallData(), Gcn(),
                    WithoutDropout(GetDefaultSettings(Gcn(), method, changes)), device);
  return Train(run.state.task(), method).value().outcome.curves.at("loss");
}

TEST_P(GAugOTest, IsVanillaWhenAlphaIsZero) {
  Execute([] {
    EXPECT_THAT(
        TrainAndGetLosses(GAugO(), {{"alpha", 0.0}}, device()),
        testing::Pointwise(testing::FloatNear(1e-4), TrainAndGetLosses(Vanilla(), {}, device())));
  });
}

// The temperature changes no sample, only the gradient that reaches the predictor through one.
TEST_P(GAugOTest, LabelLossGradientReachesThePredictor) {
  Execute([] {
    const std::vector<float> low_temperature =
        TrainAndGetLosses(GAugO(), {{"alpha", 0.5}, {"temperature", 0.2}}, device());
    const std::vector<float> high_temperature =
        TrainAndGetLosses(GAugO(), {{"alpha", 0.5}, {"temperature", 5.0}}, device());
    EXPECT_EQ(low_temperature.front(), high_temperature.front());
    EXPECT_NE(low_temperature.back(), high_temperature.back());
  });
}

}  // namespace

}  // namespace augbench
