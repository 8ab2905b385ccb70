#include "gnn/loader/targets.h"

#include "gmock/gmock.h"
#include "gnn/runtime/transfer.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;

TEST(TargetBuilderTest, WeightsExamplesByInverseClassFrequencyOnlyIfAsked) {
  const Examples training = {
      .ids = {0, 1, 2, 3, 4, 5}, .labels = {0, 0, 0, 0, 1}, .soft_labels = {0.5, 0.5}};
  const std::vector positions = {4, 0, 5};
  const Targets plain =
      TargetBuilder(training, /*balance_classes=*/false, 2, at::kCPU).Build(positions);
  EXPECT_THAT(CopyToHost(plain.labels), ElementsAre(0, 1, 1, 0, 0.5, 0.5));
  EXPECT_FALSE(plain.sample_weights.defined());
  const Targets balanced =
      TargetBuilder(training, /*balance_classes=*/true, 2, at::kCPU).Build(positions);
  EXPECT_THAT(CopyToHost(balanced.sample_weights), ElementsAre(2.5, 0.625, 1.5625));
  EXPECT_THAT(CopyToHost(balanced.GetWeightedLabels()),
              testing::Pointwise(testing::FloatEq(), {0.0F, 2.5F, 0.625F, 0.0F, 0.3125F, 1.25F}));
}

TEST(HeldOutTest, TakesThePositiveClassFromTraining) {
  Dataset data;
  data.labels = {0, 1, 1, 0, 0, 1};
  EXPECT_EQ(SelectHeldOutExamples({3, 4, 5}, data, SelectExamples({0, 1, 2}, data)).positive, 0);
  EXPECT_EQ(SelectHeldOutExamples({0, 1, 2}, data, SelectExamples({3, 4, 5}, data)).positive, 1);
}

TEST(TargetBuilderTest, StoresLabelSetsAndWeightsSeparately) {
  const Examples training = {.ids = {7, 9}, .label_sets = {1, 1, 0, 1}};
  const Targets targets =
      TargetBuilder(training, false, 2, at::kCPU).Build(std::vector{1, 0}, std::vector{3.0F, 2.0F});
  EXPECT_THAT(CopyToHost(targets.labels), ElementsAre(0, 1, 1, 1));
  EXPECT_THAT(CopyToHost(targets.sample_weights), ElementsAre(3, 2));
  EXPECT_THROW(TargetBuilder(training, false, 4, at::kCPU), c10::Error);
}

}  // namespace

}  // namespace augbench
