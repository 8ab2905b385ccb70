#include "augment/class_edits.h"

#include <algorithm>
#include <map>
#include <utility>

namespace augbench {

void AddIntraClassEdges(const std::vector<int32_t>& classes, int64_t count,
                        std::vector<Edge>& edges) {
  std::map<int32_t, std::vector<int32_t>> nodes_by_class;
  for (int32_t node = 0; node < std::ssize(classes); ++node) {
    if (classes[node] >= 0) nodes_by_class[classes[node]].push_back(node);
  }
  std::vector<Edge> added;
  for (int32_t source = 0; source < std::ssize(classes); ++source) {
    const std::vector<int32_t>& class_nodes = nodes_by_class[classes[source]];
    for (auto target = std::ranges::upper_bound(class_nodes, source);
         target != class_nodes.end() && std::ssize(added) < count; ++target) {
      if (!std::ranges::binary_search(edges, Edge{source, *target}))
        added.push_back({source, *target});
    }
  }
  const auto middle = edges.insert(edges.end(), added.begin(), added.end());
  std::inplace_merge(edges.begin(), middle, edges.end());
}

void RemoveInterClassEdges(const std::vector<int32_t>& classes, int64_t count,
                           std::vector<Edge>& edges) {
  std::vector<Edge> kept;
  for (const Edge& edge : edges) {
    const auto [lower, higher] = std::minmax(classes[edge.source], classes[edge.target]);
    if (lower < 0 || lower == higher || count-- <= 0) kept.push_back(edge);
  }
  edges = std::move(kept);
}

}  // namespace augbench
