#include "augment/edge_edits.h"

#include <algorithm>

#include "gnn/graph/device_graph.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/small_data.h"
#include "gnn/testing/tensors.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using EdgeList = std::vector<Edge>;

TEST(EdgeEditsTest, EditByScoreEqualsSortingAllPairs) {
  constexpr int32_t kNodes = 250;  // more than one block
  const EdgeList edges = DeviceGraph(MakeSmallData(kNodes, 3000).graph, at::kCPU).ListEdges();
  const at::Tensor embeddings = Randn({kNodes, 5});
  const std::vector<float> scores = CopyToHost(embeddings.mm(embeddings.t()));
  const auto descending = [&](const Edge& edge) {
    return -scores[edge.source * kNodes + edge.target];
  };

  EdgeList absent;
  for (int32_t source = 0; source < kNodes; ++source) {
    for (int32_t target = source + 1; target < kNodes; ++target) {
      if (!std::ranges::binary_search(edges, Edge{source, target}))
        absent.push_back({source, target});
    }
  }
  EdgeList expected = edges;
  std::ranges::sort(expected, {}, descending);
  std::ranges::sort(absent, {}, descending);
  expected.resize(edges.size() - 30);
  expected.insert(expected.end(), absent.begin(), absent.begin() + 70);
  std::ranges::sort(expected);
  EXPECT_EQ(EditByScore(edges, embeddings, 30, 70), expected);
}

}  // namespace

}  // namespace augbench
