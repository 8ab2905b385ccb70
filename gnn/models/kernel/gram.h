#ifndef GNN_MODELS_KERNEL_GRAM_H_
#define GNN_MODELS_KERNEL_GRAM_H_

#include <cstdint>
#include <span>
#include <vector>

namespace augbench {

// How often a pattern, numbered from 0, occurs in a graph.
struct Occurrences {
  int32_t pattern;
  int64_t count;
};

// Per graph, each pattern that occurs in it, once.
using PatternCounts = std::vector<std::vector<Occurrences>>;

// A kernel's value for every pair of graphs.
struct Gram {
  std::span<const float> row(int64_t graph) const {
    return std::span(values).subspan(graph * graphs, graphs);
  }

  int64_t graphs;
  std::vector<float> values;
};

// The dot products of the graphs' count vectors. They are integers, and so do not depend on the
// order of the patterns.
class CountProducts {
 public:
  explicit CountProducts(int64_t graphs) : graphs_(graphs), lower_(GetRowOffset(graphs)) {}

  // Extends every count vector by the patterns in `counts`.
  void AppendPatterns(const PatternCounts& counts);

  // Returns the cosine similarities, which are 0 where either vector is 0.
  Gram ComputeCosineGram() const;

 private:
  static int64_t GetRowOffset(int64_t row) { return row * (row + 1) / 2; }

  int64_t graphs_;
  std::vector<double> lower_;  // the lower triangle, with the diagonal
};

}  // namespace augbench

#endif  // GNN_MODELS_KERNEL_GRAM_H_
