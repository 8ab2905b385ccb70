#include "datasets/synthetic.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "datasets/formats/sparse_matrix.h"
#include "gnn/base/random.h"

namespace augbench {
namespace {

constexpr double kHomophily = 0.8;
constexpr double kTopicFraction = 0.16;  // fraction of a node's words from its class's vocabulary
constexpr int32_t kMaxTrainPerClass = 20;

// Node v and word w belong to classes v % classes and w % classes.
int32_t CountInClass(int32_t total, int32_t label, int32_t classes) {
  return (total - label + classes - 1) / classes;
}

// Samples from [0, limit) with a bias to low values, which produces hub nodes and frequent words.
int32_t SampleSkewed(int32_t limit, RandomStream& random) {
  const double uniform = random.SampleUniform();
  return static_cast<int32_t>(limit * uniform * uniform);
}

int32_t SampleSkewedInClass(int32_t total, int32_t label, int32_t classes, RandomStream& random) {
  return label + classes * SampleSkewed(CountInClass(total, label, classes), random);
}

Csr GenerateGraph(const SyntheticOptions& options, RandomStream random) {
  const int64_t nodes = options.nodes;
  // Caps the edge count of a small graph well below that of the complete graph.
  const int64_t target_edge_count =
      std::min(nodes * options.mean_degree / 2, nodes * (nodes - 1) / 4);
  std::set<std::pair<int32_t, int32_t>> seen;
  std::vector<Edge> edges;
  while (std::ssize(edges) < target_edge_count) {
    const auto source = static_cast<int32_t>(random.SampleIndex(nodes));
    const int64_t shift =
        random.SampleUniform() < kHomophily ? 0 : 1 + random.SampleIndex(options.classes - 1);
    const auto label = static_cast<int32_t>((source + shift) % options.classes);
    const int32_t target = SampleSkewedInClass(options.nodes, label, options.classes, random);
    if (source != target && seen.insert(std::minmax(source, target)).second) {
      edges.push_back({source, target});
    }
  }
  return BuildUndirectedGraph(options.nodes, edges);
}

FeatureMatrix GenerateFeatures(const SyntheticOptions& options, RandomStream random) {
  FeatureMatrix features{.positions = {.width = options.features}};
  std::vector<int32_t>& columns = features.positions.columns;
  for (int32_t node = 0; node < options.nodes; ++node) {
    std::set<int32_t> words;
    for (int32_t draw = 0; draw < options.words_per_node; ++draw) {
      words.insert(random.SampleUniform() < kTopicFraction
                       ? SampleSkewedInClass(options.features, node % options.classes,
                                             options.classes, random)
                       : static_cast<int32_t>(random.SampleIndex(options.features)));
    }
    columns.insert(columns.end(), words.begin(), words.end());
    features.positions.EndRow();
  }
  features.values.assign(columns.size(), 1);
  NormalizeRows(features);
  return features;
}

Split GenerateSplit(const SyntheticOptions& options, RandomStream random) {
  std::vector<int32_t> order(options.nodes);
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);

  const int32_t quarter = options.nodes / 4;
  std::vector<int32_t> remaining_counts(options.classes,
                                        std::min(kMaxTrainPerClass, quarter / options.classes));
  Split split;
  for (const int32_t node : order) {
    if (remaining_counts[node % options.classes]-- > 0) {
      split.train.push_back(node);
    } else if (std::ssize(split.validation) < quarter) {
      split.validation.push_back(node);
    } else if (std::ssize(split.test) < options.nodes / 2) {
      split.test.push_back(node);
    }
  }
  for (auto* set : {&split.train, &split.validation, &split.test}) std::ranges::sort(*set);
  return split;
}

}  // namespace

Dataset GenerateDataset(const SyntheticOptions& options) {
  ABSL_CHECK(options.classes >= 2 && options.nodes >= 4 * options.classes &&
             options.features >= options.classes);
  const RandomKey key(options.seed);
  std::vector<int32_t> labels(options.nodes);
  for (int32_t node = 0; node < options.nodes; ++node) labels[node] = node % options.classes;
  Dataset dataset;
  dataset.name = kSyntheticName;
  dataset.graph = GenerateGraph(options, RandomStream(key.Child("edges")));
  dataset.features = GenerateFeatures(options, RandomStream(key.Child("words")));
  dataset.labels = std::move(labels);
  dataset.classes = options.classes;
  dataset.given_splits = {GenerateSplit(options, RandomStream(key.Child("own split")))};
  return dataset;
}

}  // namespace augbench
