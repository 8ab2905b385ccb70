#include "datasets/custom/saved_transform.h"

#include <cmath>
#include <vector>

#include "datasets/formats/edge_list.h"
#include "datasets/testing/fixtures.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::HasSubstr;

// Nodes 0 to 2 are a path, and 3 and 4 a pair.
RawDataset MakeRawDataset(const std::vector<double>& weights) {
  RawDataset raw = {.features = {{.name = "age", .doubles = {1, 2, 3, 4, 5}},
                                 {.name = "plan",
                                  .kind = RawColumn::Kind::kCategory,
                                  .categories = {"free", "paid"},
                                  .codes = {0, 1, 0, 1, 1}}}};
  raw.mean_edge_weight =
      SetEdges({{0, 1, 3}, {1, 2, 4}, weights}, 5, /*directed=*/true, "edges.csv", raw.data);
  return raw;
}

absl::StatusOr<Dataset> FitAndApply(const RawDataset& fitted, const RawDataset& applied) {
  return ApplySavedTransform(PreprocessDataset(fitted).value().preprocessing.state->transform,
                             applied);
}

TEST(ApplySavedTransformTest, DividesEdgeWeightsByTheFittedMean) {
  const RawDataset fitted = MakeRawDataset({1, 2, 3});
  EXPECT_THAT(FitAndApply(fitted, MakeRawDataset({1, 2, 5000}))->edge_weights,
              ElementsAre(FloatEq(0.5), FloatEq(1), FloatEq(2500)));
  EXPECT_THAT(FitAndApply(fitted, MakeRawDataset({6, 6, 6}))->edge_weights, ElementsAre(3, 3, 3));
  EXPECT_THAT(FitAndApply(fitted, MakeRawDataset({})), FailsWith("the edges have no weights"));
  EXPECT_TRUE(FitAndApply(MakeRawDataset({}), fitted)->edge_weights.empty());
}

TEST(ApplySavedTransformTest, MatchesCategoriesInAnyLetterCaseAndCountsNewOnes) {
  const RawDataset fitted = MakeRawDataset({});
  RawDataset applied = fitted;
  applied.features[1].categories = {"FREE", "Paid"};
  EXPECT_EQ(FitAndApply(fitted, applied)->features, PreprocessDataset(fitted)->features);
  applied.features[1].categories = {"free", "gold"};
  EXPECT_THAT(FitAndApply(fitted, applied)->warnings,
              ElementsAre(HasSubstr("3 rows, such as 'gold'")));
}

TEST(ApplySavedTransformTest, WarnsOfEmptyCellsAndRejectsAnEmptyColumn) {
  const RawDataset fitted = MakeRawDataset({});
  RawDataset applied = fitted;
  applied.features[0].doubles[2] = NAN;
  EXPECT_THAT(FitAndApply(fitted, applied)->warnings,
              ElementsAre(HasSubstr("'age' is empty in 1 row")));
  applied.features[0].doubles.assign(5, NAN);
  EXPECT_THAT(FitAndApply(fitted, applied), FailsWith("'age' is empty, but"));
}

}  // namespace

}  // namespace augbench
