#include "augment/edge_edits.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "gnn/ops/linear.h"

namespace augbench {

namespace {

using ScoredEdge = std::pair<float, Edge>;

std::vector<Edge> FindBestAbsentEdges(const std::vector<Edge>& edges, const at::Tensor& embeddings,
                                      int64_t count) {
  constexpr int64_t kBlockRows = 192;
  const int64_t nodes = embeddings.size(0);
  const at::Tensor transposed = embeddings.t().contiguous();
  std::priority_queue<ScoredEdge, std::vector<ScoredEdge>, std::greater<>> best;
  float min_score = -INFINITY;
  for (int32_t first = 0; first < nodes && count > 0; first += kBlockRows) {
    const at::Tensor block = Linear(embeddings.slice(0, first, first + kBlockRows), transposed);
    for (int32_t source = first; source < first + block.size(0); ++source) {
      const float* scores = block.const_data_ptr<float>() + (source - first) * nodes;
      for (int32_t target = source + 1; target < nodes; ++target) {
        if (scores[target] <= min_score || std::ranges::binary_search(edges, Edge{source, target}))
          continue;
        best.emplace(scores[target], Edge{source, target});
        if (std::ssize(best) > count) best.pop();
        if (std::ssize(best) == count) min_score = best.top().first;
      }
    }
  }
  std::vector<Edge> found;
  for (; !best.empty(); best.pop()) found.push_back(best.top().second);
  return found;
}

}  // namespace

std::vector<Edge> EditByScore(const std::vector<Edge>& edges, const at::Tensor& embeddings,
                              int64_t removed, int64_t added) {
  const int64_t width = embeddings.size(1);
  const auto row = [&](int32_t node) { return embeddings.const_data_ptr<float>() + node * width; };
  std::vector<ScoredEdge> scored;
  scored.reserve(edges.size());
  for (const Edge& edge : edges) {
    scored.emplace_back(
        std::inner_product(row(edge.source), row(edge.source) + width, row(edge.target), 0.0F),
        edge);
  }
  std::ranges::sort(scored);

  std::vector<Edge> edited = FindBestAbsentEdges(edges, embeddings, added);
  for (int64_t rank = removed; rank < std::ssize(scored); ++rank)
    edited.push_back(scored[rank].second);
  std::ranges::sort(edited);
  return edited;
}

}  // namespace augbench
