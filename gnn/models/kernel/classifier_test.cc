#include "gnn/models/kernel/classifier.h"

#include <algorithm>
#include <future>

#include "gmock/gmock.h"

namespace augbench {

namespace {

constexpr int64_t kNoLimit = 1e9;

// The linear kernel on points of a line.
Gram MakeLinearGram(const std::vector<float>& points) {
  Gram gram = {std::ssize(points)};
  for (const float a : points) {
    for (const float b : points) gram.values.push_back(a * b);
  }
  return gram;
}

std::vector<int64_t> PredictClasses(const SvmFit& fit, int64_t classes) {
  std::vector<int64_t> predictions;
  for (auto row = fit.scores.begin(); row != fit.scores.end(); row += classes)
    predictions.push_back(std::max_element(row, row + classes) - row);
  return predictions;
}

// The widest margin between 1 and 3 gives f(x) = x - 2, with both coefficients 1/2.
TEST(ClassifierTest, FindsTheWidestMarginAndStopsOnceCNoLongerBinds) {
  const std::vector<int32_t> training = {0, 1};
  const std::vector<int32_t> scored = {2};
  const SvmPath path =
      FitSvms(MakeLinearGram({1, 3, 5}), {training, training, {1, 1}, scored}, 1000, kNoLimit);
  EXPECT_EQ(path.fits.size(), 4);
  EXPECT_EQ(path.fits.back().c, 1);
  EXPECT_FALSE(path.hit_step_limit);
  EXPECT_THAT(path.fits.back().scores,
              testing::Pointwise(testing::FloatNear(1e-4), {-3.0 / 8, 1 + 3.0 / 8}));
}

TEST(ClassifierTest, VotesAmongTrainingClassesWithoutPrinting) {
  const Gram gram = MakeLinearGram({10, 0, 5, 1, 6, 9});
  const std::vector<int32_t> training = {0, 1, 2};
  const std::vector<int32_t> scored = {3, 4, 5};
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  for (const std::vector<int32_t>& labels : {std::vector{2, 3, 0}, std::vector{1, 1, 1}}) {
    const SvmPath path = FitSvms(gram, {training, labels, {1, 1, 1, 1}, scored}, 1000, kNoLimit);
    EXPECT_THAT(PredictClasses(path.fits.back(), 4),
                testing::ElementsAre(labels[1], labels[2], labels[0]));
  }
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
}

// The point 1 has both labels.
class OverlapTest : public testing::Test {
 protected:
  SvmPath FitWithWeights(std::vector<double> weights, int64_t max_steps) const {
    return FitSvms(gram_, {training_, labels_, std::move(weights), scored_}, 1000, max_steps);
  }

 private:
  Gram gram_ = MakeLinearGram({0, 1, 1, 1, 2});
  std::vector<int32_t> training_ = {0, 1, 2, 3, 4};
  std::vector<int32_t> labels_ = {0, 0, 0, 1, 1};
  std::vector<int32_t> scored_ = {1};
};

TEST_F(OverlapTest, PredictsTheClassWithTheLargerWeight) {
  EXPECT_EQ(PredictClasses(FitWithWeights({1, 1}, kNoLimit).fits.back(), 2)[0], 0);
  EXPECT_EQ(PredictClasses(FitWithWeights({1, 3}, kNoLimit).fits.back(), 2)[0], 1);
}

TEST_F(OverlapTest, EachThreadStopsAtItsOwnLimit) {
  std::future<SvmPath> full =
      std::async(std::launch::async, [&] { return FitWithWeights({1, 1}, kNoLimit); });
  const SvmPath limited = FitWithWeights({1, 1}, 0);
  EXPECT_TRUE(limited.hit_step_limit);
  EXPECT_EQ(limited.fits.size(), 1);
  EXPECT_EQ(full.get().fits.size(), 7);
}

}  // namespace

}  // namespace augbench
