#include "datasets/formats/sparse_matrix.h"

#include <map>

#include "datasets/testing/fixtures.h"
#include "gmock/gmock.h"
#include "gnn/base/random.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::ElementsAre;

TEST(FeaturesTest, SortsRowsAddsRepeatsAndDropsZeros) {
  const FeatureMatrix features =
      MakeFeatureMatrix({3, {0, 3, 6, 7}, {2, 0, 2, 1, 1, 0, 2}}, {1, 2, 4, 3, -3, 0, 7}).value();
  EXPECT_EQ(features, (FeatureMatrix{{3, {0, 2, 2, 3}, {0, 2, 2}}, {2, 5, 7}}));
}

// Narrow rows are ordered by a scan, and wide rows by a sort.
TEST(FeaturesTest, OrdersRandomRowsAsAMapDoes) {
  RandomStream random(RandomKey(0));
  for (const int32_t width : {4, 40, 400}) {
    FeatureMatrix given = {{width}};
    FeatureMatrix expected = {{width}};
    for (int row = 0; row < 200; ++row) {
      std::map<int32_t, float> sums;
      for (int64_t left = random.SampleIndex(12); left > 0; --left) {
        const int32_t column = given.positions.columns.emplace_back(random.SampleIndex(width));
        sums[column] += given.values.emplace_back(random.SampleIndex(5) - 2);
      }
      std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
      for (const auto& [column, sum] : sums) {
        expected.positions.columns.push_back(column);
        expected.values.push_back(sum);
      }
      given.positions.EndRow();
      expected.positions.EndRow();
    }
    EXPECT_EQ(MakeFeatureMatrix(given.positions, given.values).value(), expected);
  }
}

TEST(FeaturesTest, DividesOnlyRowsWhoseSumExceedsOne) {
  FeatureMatrix features{{2, {0, 2, 2, 3}, {0, 1, 0}}, {1, 3, 0.5}};
  NormalizeRows(features);
  EXPECT_THAT(features.values, ElementsAre(0.25, 0.75, 0.5));
}

TEST(FeaturesTest, RefusesPartsThatDisagree) {
  const std::vector<int64_t> shape = {2, 3};
  EXPECT_THAT(MakeCheckedCsr({{2, -3}}, {0, 0, 0}, {}), FailsWith("shape"));
  EXPECT_THAT(MakeCheckedCsr(shape, {0, 1}, {0}), FailsWith("indptr has 2 elements"));
  EXPECT_THAT(MakeCheckedCsr(shape, {0, 9, 1}, {0}), FailsWith("indptr must be non-decreasing"));
  EXPECT_THAT(MakeCheckedCsr(shape, {0, 1, 1}, {3}), FailsWith("column 3"));
  EXPECT_THAT(MakeFeatureMatrix({3, {0, 1}, {0}}, {}), FailsWith("0 values"));
  EXPECT_THAT(MakeFeatureMatrix({kMaxFeatures + 1}, {}), FailsWith("the limit"));
}

TEST(FeaturesTest, RefusesRepeatsWhoseSumOverflows) {
  EXPECT_THAT(MakeFeatureMatrix({1, {0, 2}, {0, 0}}, {3e38, 3e38}), FailsWith("column 0 add up"));
}

TEST(AdjacencyTest, AgreesWithBuildingFromAListOfEdges) {
  RandomStream random(RandomKey(1));
  for (int trial = 0; trial < 2000; ++trial) {
    Csr adjacency{.width = 3};
    std::vector<Edge> edges;
    for (int32_t node = 0; node < 3; ++node) {
      for (int64_t left = random.SampleIndex(4); left > 0; --left) {
        adjacency.columns.push_back(static_cast<int32_t>(random.SampleIndex(3)));
        edges.push_back({node, adjacency.columns.back()});
      }
      adjacency.EndRow();
    }
    ASSERT_EQ(SymmetrizeAdjacency(adjacency).value(), BuildUndirectedGraph(3, edges));
  }
}

}  // namespace
}  // namespace augbench
