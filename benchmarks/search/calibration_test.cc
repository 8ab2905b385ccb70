#include "benchmarks/search/calibration.h"

#include <cmath>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;

struct LabeledLogits {
  // Appends `counts[c]` examples of class c, all with the logits `row`.
  void Append(const std::vector<float>& row, const std::vector<int>& counts) {
    for (int32_t label = 0; label < std::ssize(counts); ++label) {
      labels.insert(labels.end(), counts[label], label);
      for (int i = 0; i < counts[label]; ++i) logits.append_range(row);
    }
  }

  std::vector<float> logits;
  std::vector<int32_t> labels;
};

constexpr double kSkewedPriors[] = {0.99, 0.01};

TEST(FitCalibrator, RecoversClassFrequenciesAtAnyScaleAndOffset) {
  for (const auto& [low, high] : {std::pair(-1.0F, 1.0F), {0.1F, 0.2F}, {-40.0F, -10.0F}}) {
    LabeledLogits validation;
    validation.Append({0, low}, {1960, 40});
    validation.Append({0, high}, {120, 280});
    const Calibrator calibrator =
        FitCalibrator(validation.logits, validation.labels, kSkewedPriors, true);
    EXPECT_THAT(calibrator.ComputeProbabilities({{0, low, 0, high}}),
                ElementsAre(DoubleNear(0.98, 0.005), DoubleNear(0.02, 0.005), DoubleNear(0.3, 0.01),
                            DoubleNear(0.7, 0.01)));
  }
}

TEST(FitCalibrator, IsConfidentOnSeparableData) {
  LabeledLogits validation;
  validation.Append({0, 0.1F}, {475, 0});  // argmax would label these as the rare class too
  validation.Append({0, 0.6F}, {0, 5});
  const std::vector<double> probabilities =
      FitCalibrator(validation.logits, validation.labels, kSkewedPriors, true)
          .ComputeProbabilities({{0, 0.1F, 0, 0.6F}});
  EXPECT_LT(probabilities[1], 0.01);
  EXPECT_GT(probabilities[3], 0.95);
}

TEST(FitCalibrator, SoftensOverconfidentLogitsOfThreeClasses) {
  LabeledLogits validation;
  validation.Append({20, 0, 0}, {600, 200, 200});
  validation.Append({0, 0, 20}, {200, 200, 600});
  const std::vector<double> shares(3, 1.0 / 3);
  EXPECT_THAT(FitCalibrator(validation.logits, validation.labels, shares, false)
                  .ComputeProbabilities({{0, 20, 0}}),
              ElementsAre(DoubleNear(0.2, 0.01), DoubleNear(0.6, 0.01), DoubleNear(0.2, 0.01)));
}

TEST(SelectThresholds, MovesFromAHalfOnlyAsFarAsValidationGains) {
  const std::vector<double> probabilities = {0.9, 0.1, 0.85, 0.15, 0.695, 0.305, 0.2, 0.8};
  const auto select = [&](Metric metric, const std::vector<int32_t>& labels) {
    return SelectThresholds(metric, probabilities, labels, kSkewedPriors)[1];
  };
  EXPECT_EQ(select(Metric::kAveragePrecision, {0, 0, 0, 1}), 0.5);
  EXPECT_EQ(select(Metric::kAveragePrecision, {0, 0, 1, 1}), 0.3);
  EXPECT_EQ(select(Metric::kBalancedAccuracy, {0, 1, 1, 1}), 0.14);
  EXPECT_EQ(select(Metric::kAccuracy, {0, 0, 1, 1}), 0.5);
}

TEST(SelectThresholds, FavorsRareClassesAmongThree) {
  const std::vector<double> probabilities = {0.9, 0.05, 0.05, 0.6, 0.3, 0.1, 0.6, 0.1, 0.3};
  const std::vector<int32_t> labels = {0, 1, 2};
  const std::vector<double> thresholds =
      SelectThresholds(Metric::kBalancedAccuracy, probabilities, labels, {{0.8, 0.1, 0.1}});
  EXPECT_EQ(ApplyThresholds(probabilities, thresholds), labels);
}

}  // namespace

}  // namespace augbench
