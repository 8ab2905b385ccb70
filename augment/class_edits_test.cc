#include "augment/class_edits.h"

#include "gtest/gtest.h"

namespace augbench {
namespace {

using EdgeList = std::vector<Edge>;

TEST(ClassEditsTest, AddsAndRemovesEdgesOfConfidentNodesInOrder) {
  const std::vector<int32_t> classes = {0, 1, 0, -1, 0, 1, -1};
  EdgeList edges = {{0, 1}, {0, 2}, {1, 3}, {2, 5}, {4, 5}};
  AddIntraClassEdges(classes, 2, edges);
  EXPECT_EQ(edges, (EdgeList{{0, 1}, {0, 2}, {0, 4}, {1, 3}, {1, 5}, {2, 5}, {4, 5}}));
  RemoveInterClassEdges(classes, 2, edges);
  EXPECT_EQ(edges, (EdgeList{{0, 2}, {0, 4}, {1, 3}, {1, 5}, {4, 5}}));
  AddIntraClassEdges(classes, 100, edges);
  EXPECT_EQ(edges, (EdgeList{{0, 2}, {0, 4}, {1, 3}, {1, 5}, {2, 4}, {4, 5}}));
}

}  // namespace

}  // namespace augbench
