#include "reports/tables/cell_summary.h"

#include <cmath>
#include <numeric>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using Runs = std::vector<std::vector<float>>;

TEST(ComputeMeanCurve, AveragesFiniteValuesWhileHalfOfTheRunsLast) {
  EXPECT_THAT(ComputeMeanCurve(Runs{{1}, {2, NAN, 4}, {6, 7, 8, 9}}),
              ElementsAre(FieldsAre(1, 3), FieldsAre(2, 7), FieldsAre(3, 6)));
}

TEST(ComputeMeanCurve, DownsamplesALongCurveWithoutShiftingIt) {
  Runs runs(1, std::vector<float>(2000));
  std::iota(runs[0].begin(), runs[0].end(), 1.0F);
  const std::vector<Point> curve = ComputeMeanCurve(runs);
  EXPECT_LT(curve.size(), 100);
  EXPECT_GT(curve.back().x, 1900);
  for (const Point& point : curve) EXPECT_EQ(point.x, point.y);
}

}  // namespace

}  // namespace augbench
