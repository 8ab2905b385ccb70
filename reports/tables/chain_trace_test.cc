#include "reports/tables/chain_trace.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;

std::vector<double> GetValues(const std::vector<Point>& points) {
  std::vector<double> values;
  values.reserve(points.size());
  for (const Point& point : points) values.push_back(point.y);
  return values;
}

TEST(ComputeChainTrace, HoldsEachValueUntilTheNextUpdate) {
  const ChainTrace trace = ComputeChainTrace(
      {.epochs = 5,
       .curves = {{"epoch", {2, 4}}, {"loss", {3, 2}}, {"rate", {0.25, 0.5}}, {"short", {1}}}});
  EXPECT_THAT(GetValues(trace.update_fraction), ElementsAre(0, 0.5, 1.0 / 3, 0.5, 0.4));
  ASSERT_THAT(trace.method_curves, ElementsAre(Key("rate")));
  EXPECT_THAT(GetValues(trace.method_curves.at("rate")), ElementsAre(0, 0.25, 0.25, 0.5, 0.5));
}

TEST(ComputeChainTrace, IsZeroWithoutUpdates) {
  const ChainTrace trace =
      ComputeChainTrace({.epochs = 7000, .curves = {{"epoch", {}}, {"rate", {}}}});
  EXPECT_EQ(trace.update_fraction.back().x, 7000);
  EXPECT_EQ(GetValues(trace.update_fraction), std::vector(200, 0.0));
  EXPECT_EQ(GetValues(trace.method_curves.at("rate")), std::vector(200, 0.0));
}

TEST(HasChain, NeedsSkippedEpochsOrACurveOfTheMethod) {
  EXPECT_FALSE(HasChain({.epochs = 2}));
  EXPECT_FALSE(HasChain({.epochs = 2, .curves = {{"epoch", {1, 2}}, {"loss", {3, 2}}}}));
  EXPECT_TRUE(HasChain({.epochs = 3, .curves = {{"epoch", {1, 2}}}}));
  EXPECT_TRUE(HasChain({.epochs = 2, .curves = {{"epoch", {1, 2}}, {"rate", {3, 2}}}}));
}

}  // namespace
}  // namespace augbench
