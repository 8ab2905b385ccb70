#include "augment/distant_nodes.h"

#include <numeric>
#include <utility>

namespace augbench {

std::vector<int32_t> SampleDistantNodes(const Csr& graph, int64_t count, int hops,
                                        RandomStream& random) {
  std::vector<int32_t> order(graph.height());
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);

  // A search skips a node that an earlier one reached in as few hops, which keeps the total time
  // linear in the graph size.
  std::vector<int> distance(graph.height(), hops + 1);
  std::vector<int32_t> sampled;
  for (const int32_t node : order) {
    if (std::ssize(sampled) == count) break;
    if (distance[node] <= hops) continue;
    sampled.push_back(node);
    distance[node] = 0;
    std::vector<int32_t> queue = {node};
    for (size_t next = 0; next < queue.size(); ++next) {
      const int next_distance = distance[queue[next]] + 1;
      for (const int32_t neighbor : graph.row(queue[next])) {
        if (next_distance >= distance[neighbor]) continue;
        distance[neighbor] = next_distance;
        queue.push_back(neighbor);
      }
    }
  }
  return sampled;
}

}  // namespace augbench
