#include "augment/distant_nodes.h"

#include <algorithm>

#include "gnn/testing/small_data.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

TEST(DistantNodesTest, SamplesAMaximalSetOfDistantNodes) {
  const Csr path = MakePathData(200).graph.Copy();
  RandomStream random(RandomKey(0));
  EXPECT_EQ(SampleDistantNodes(path, 3, 4, random).size(), 3);

  std::vector<int32_t> sampled = SampleDistantNodes(path, 100, 4, random);
  std::ranges::sort(sampled);
  for (size_t i = 1; i < sampled.size(); ++i) {
    EXPECT_GT(sampled[i] - sampled[i - 1], 4);
    EXPECT_LE(sampled[i] - sampled[i - 1], 9);
  }
  EXPECT_LE(sampled.front(), 4);
  EXPECT_GE(sampled.back(), 195);
}

}  // namespace

}  // namespace augbench
