#include "benchmarks/diagnostics/chain_studies.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(ChainStudiesTest, SampledDropRatesMatchTheExactOnes) {
  const GridDropRates grid = RunConvergenceStudy(2, 20000).value();
  ASSERT_EQ(grid.exact.size(), 8);
  // The rates differ by more than the tolerance, so misordered edges would be detected.
  EXPECT_GT(grid.exact.back() - grid.exact.front(), 0.06);
  EXPECT_THAT(grid.sampled, testing::Pointwise(testing::DoubleNear(0.02), grid.exact));
}

TEST(ChainStudiesTest, AFlatTargetGivesTheKnownChangeRatios) {
  const std::array<RatioChain, 2> flat = RunNormalizationStudy(3000).value().back();
  ASSERT_EQ(flat[0].ratio.n, 3000);
  // If a fraction q of the edges is kept, about ((1 + 15 q) / 16)^2 of the walks are. With
  // normalization q is uniform, and without it q stays near 0.5.
  EXPECT_NEAR(flat[0].ratio.mean, 1 - (1 + 15 + 75) / 256.0, 0.06);
  EXPECT_NEAR(flat[1].ratio.mean, 1 - 8.5 * 8.5 / 256, 0.01);
  EXPECT_GT(flat[0].ratio.deviation, 5 * flat[1].ratio.deviation);
  EXPECT_GT(flat[1].histogram[13] + flat[1].histogram[14], 2000);  // from 0.65 to 0.75
}

}  // namespace

}  // namespace augbench
