#include "datasets/synthetic_graphs.h"

#include <utility>
#include <vector>

#include "gnn/base/random.h"

namespace augbench {

namespace {

constexpr int32_t kTypes = 4;
constexpr int32_t kFewestNodes = 10;
constexpr int32_t kSizes = 20;
constexpr double kInheritedTypes = 0.6;
constexpr double kCycleProbability = 0.5;
constexpr double kFlippedLabels = 0.1;

// Generates a random tree, in which some nodes get a second edge.
void AddGraph(bool clustered, RandomStream& random, std::vector<int32_t>& types,
              std::vector<Edge>& edges) {
  const auto below = [&](int32_t limit) { return static_cast<int32_t>(random.SampleIndex(limit)); };
  const auto first = static_cast<int32_t>(types.size());
  std::vector<int32_t> parents(kFewestNodes + below(kSizes));
  types.push_back(below(kTypes));
  for (int32_t node = 1; node < std::ssize(parents); ++node) {
    const int32_t parent = parents[node] = below(node);
    edges.push_back({first + node, first + parent});
    const bool inherits = clustered && random.SampleUniform() < kInheritedTypes;
    types.push_back(inherits ? types[first + parent] : below(kTypes));
    if (parent > 0 && random.SampleUniform() < kCycleProbability) {
      const int32_t other = clustered ? parents[parent] : (parent + 1 + below(node - 1)) % node;
      edges.push_back({first + node, first + other});
    }
  }
}

}  // namespace

Dataset GenerateGraphSet(int32_t graphs) {
  Dataset dataset;
  dataset.name = kSyntheticGraphsName;
  dataset.classes = 2;
  dataset.graph_starts = {0};
  std::vector<Edge> edges;
  for (int32_t graph = 0; graph < graphs; ++graph) {
    RandomStream random(RandomKey(0).Child("graphs").Child(graph));
    AddGraph(graph % 2 == 0, random, dataset.node_types, edges);
    dataset.graph_starts.push_back(static_cast<int32_t>(dataset.node_types.size()));
    dataset.labels.push_back((graph + (random.SampleUniform() < kFlippedLabels ? 1 : 0)) % 2);
  }
  dataset.graph = BuildUndirectedGraph(dataset.graph_starts.back(), edges);
  std::vector<float> values(dataset.node_types.size() * kTypes);
  for (size_t node = 0; node < dataset.node_types.size(); ++node)
    values[node * kTypes + dataset.node_types[node]] = 1;
  dataset.features = DenseFeatures{kTypes, std::move(values)};
  return dataset;
}

}  // namespace augbench
