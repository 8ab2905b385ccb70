#include "gnn/train/early_stopping.h"

#include <cmath>

#include "gmock/gmock.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

using ::testing::Each;
using ::testing::ElementsAre;

BACKEND_TEST_SUITE(EarlyStoppingTest, ListDevices());

TEST_P(EarlyStoppingTest, RestoresTheWeightsOfTheFirstBestUpdate) {
  Parameters parameters(RandomKey(0));
  const at::Tensor weights = parameters.AddZeros(3);
  parameters.MoveTo(device());
  const EarlyStopping early_stopping(parameters, {{0, 1}, {0, 1}}, 2, {.max_observations = 10});

  // A tie goes to class 0.
  const std::vector<std::vector<float>> logits = {
      {1, 1, 1, 1}, {1, 0, 0, 1}, {0, 1, 1, 0}, {2, 0, 0, 2}};
  float update = 0;
  for (const std::vector<float>& scores : logits) {
    parameters.flat().fill_(++update);
    early_stopping.Observe(CopyToDevice<float>({-update}, device()),
                           CopyToDevice(scores, device()).view({2, 2}));
  }

  const EarlyStopping::History history = early_stopping.Finish();
  EXPECT_THAT(history.scores, ElementsAre(50, 100, 0, 100));
  EXPECT_THAT(history.losses, ElementsAre(-1, -2, -3, -4));
  EXPECT_EQ(history.best, 1);
  EXPECT_THAT(CopyToHost(weights), Each(2));
}

TEST_P(EarlyStoppingTest, BreaksTiesInTheScoreByValidationLoss) {
  Parameters parameters(RandomKey(0));
  parameters.AddZeros(3);
  parameters.MoveTo(device());
  for (const Metric metric : {Metric::kAccuracy, Metric::kRocAuc, Metric::kAveragePrecision}) {
    const EarlyStopping early_stopping(
        parameters, {{0, 1}, {0, 1}}, 2,
        {.metric = metric, .max_observations = 4, .break_ties_by_loss = true});
    for (const float margin : {0.1F, 3.0F, 1.0F, -1.0F}) {
      early_stopping.Observe(CopyToDevice<float>({0}, device()),
                             CopyToDevice<float>({margin, 0, 0, margin}, device()).view({2, 2}));
    }
    const EarlyStopping::History history = early_stopping.Finish();
    EXPECT_EQ(history.best, 1);
    EXPECT_NEAR(history.best_validation_loss, std::log1p(std::exp(-3)), 1e-6);
  }
}

TEST_P(EarlyStoppingTest, StopsAtTheFirstNonFiniteLossWeightOrLogit) {
  using kernels::NonFinite;
  for (const NonFinite cause : {NonFinite::kLoss, NonFinite::kWeights, NonFinite::kLogits}) {
    for (const float bad_value : {NAN, INFINITY, -INFINITY}) {
      Parameters parameters(RandomKey(0));
      parameters.AddZeros(3);
      parameters.MoveTo(device());
      const EarlyStopping early_stopping(parameters, {{0}, {1}}, 2, {.max_observations = 3});
      for (const NonFinite current : {NonFinite::kNone, cause, NonFinite::kNone}) {
        const auto get_value = [&](NonFinite kind) { return current == kind ? bad_value : 1; };
        parameters.flat().narrow(0, 1, 1).fill_(get_value(NonFinite::kWeights));
        early_stopping.Observe(
            CopyToDevice<float>({get_value(NonFinite::kLoss)}, device()),
            CopyToDevice<float>({0, get_value(NonFinite::kLogits)}, device()).view({1, 2}));
      }
      EXPECT_TRUE(early_stopping.ShouldStop());
      const EarlyStopping::History history = early_stopping.Finish();
      EXPECT_EQ(history.non_finite, cause);
      EXPECT_EQ(history.losses.size(), 2);
    }
  }
}

TEST_P(EarlyStoppingTest, SelectsByTheMetric) {
  Parameters parameters(RandomKey(0));
  parameters.AddZeros(3);
  parameters.MoveTo(device());
  for (const Metric metric : {Metric::kAccuracy, Metric::kBalancedAccuracy}) {
    const EarlyStopping early_stopping(parameters, {{0, 1, 2, 3}, {0, 0, 0, 1}}, 2,
                                       {.metric = metric, .max_observations = 2});
    for (const std::vector<float>& logits :
         {std::vector<float>{1, 0, 1, 0, 1, 0, 1, 0}, {1, 0, 0, 1, 0, 1, 0, 1}})
      early_stopping.Observe(CopyToDevice<float>({0}, device()),
                             CopyToDevice(logits, device()).view({4, 2}));
    EXPECT_EQ(early_stopping.Finish().best, metric == Metric::kAccuracy ? 0 : 1);
  }
}

TEST_P(EarlyStoppingTest, IgnoresUpdatesAfterPatienceIsExceeded) {
  Parameters parameters(RandomKey(0));
  parameters.AddZeros(3);
  parameters.MoveTo(device());
  const EarlyStopping early_stopping(parameters, {{0}, {1}}, 2,
                                     {.max_observations = 10, .patience = 2});
  const auto observe = [&](float right_logit) {
    early_stopping.Observe(CopyToDevice<float>({0}, device()),
                           CopyToDevice<float>({0, right_logit}, device()).view({1, 2}));
    return early_stopping.ShouldStop();
  };
  EXPECT_THAT((std::vector{observe(-1), observe(-1), observe(-1), observe(1)}),
              ElementsAre(false, false, true, true));
  EXPECT_EQ(early_stopping.Finish().best, 0);
}

}  // namespace

}  // namespace augbench
