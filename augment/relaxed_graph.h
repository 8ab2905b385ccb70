#ifndef AUGMENT_RELAXED_GRAPH_H_
#define AUGMENT_RELAXED_GRAPH_H_

#include <ATen/core/Tensor.h>

#include <vector>

#include "gnn/graph/device_graph.h"

namespace augbench {

// GAug-O's random graph. With Z the embeddings scaled to a maximum row norm of 1, nodes i and j are
// connected with probability alpha Z_i.Z_j + (1 - alpha) A_ij, for the original adjacency A. The
// gradient is the straight-through estimator of the relaxed Bernoulli sample.
//
// Time is quadratic in the node count, as the method defines. Memory is not: pairs are processed in
// blocks of rows, and the backward pass resamples them from the same random stream.
class RelaxedGraph {
 public:
  // `unit_embeddings` must be nonnegative, with row norms of at most 1.
  RelaxedGraph(const DeviceGraph& original, const at::Tensor& unit_embeddings, double alpha,
               double temperature, DeviceRng rng);

  Csr SampleGraph() const;

  // The gradient with respect to the embeddings, given that with respect to the sampled adjacency
  // matrix, absent edges included, as left * right'.
  at::Tensor Backward(const at::Tensor& left, const at::Tensor& right) const;

 private:
  // The pairs of some rows with all nodes from the first of those rows on.
  struct Block {
    at::Tensor rows;     // the row nodes' embeddings
    at::Tensor columns;  // the column nodes' embeddings
    at::Tensor probabilities;
    at::Tensor draws;  // uniform
  };

  Block ComputeBlock(int64_t first) const;

  const Csr& original_;
  at::Tensor embeddings_;
  double alpha_;
  double temperature_;
  DeviceRng rng_;
  int64_t block_rows_;
};

}  // namespace augbench

#endif  // AUGMENT_RELAXED_GRAPH_H_
