#include "benchmarks/diagnostics/points.h"

#include "gtest/gtest.h"

namespace augbench {
namespace {

using Labels = std::vector<int32_t>;

TEST(SilhouetteTest, MatchesAWorkedExample) {
  // A rectangle of 3 by 4 has diagonals of 5. The last point is alone, and too far to be nearest.
  const std::vector<float> values = {0, 0, 3, 0, 0, 4, 3, 4, 100, 100};
  EXPECT_DOUBLE_EQ(ComputeSilhouette({values, 2}, Labels{0, 0, 1, 1, 2}), 4 * (4.5 - 3) / 4.5 / 5);
  EXPECT_DOUBLE_EQ(ComputeSilhouette({values, 2}, Labels{0, 1, 1, 0, 2}), 4 * (3.5 - 5) / 5 / 5);
}

TEST(SilhouetteTest, IsZeroWhereNothingIsSeparated) {
  EXPECT_EQ(ComputeSilhouette({std::vector<float>{1, 1, 1, 1}, 1}, Labels{0, 0, 1, 1}), 0);
  EXPECT_EQ(ComputeSilhouette({std::vector<float>{1, 2}, 1}, Labels{0, 0}), 0);
}

}  // namespace

}  // namespace augbench
