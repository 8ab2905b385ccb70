#ifndef GNN_NN_LAYER_H_
#define GNN_NN_LAYER_H_

#include <ATen/core/Tensor.h>

#include <optional>
#include <vector>

#include "gnn/graph/features.h"
#include "gnn/graph/masked_graph.h"
#include "gnn/ops/activation.h"

namespace augbench {

// A layer's projections of its input, each with one row per input row.
using Projections = std::vector<at::Tensor>;

// The graph inputs of one layer.
struct LayerGraph {
  const MessageBlock& block;
  const MaskedGraph& masked_graph;
  DeviceRng rng;  // for the layer's own dropout
};

// One round of message passing, split into two stages so that methods can intervene between them.
class Layer {
 public:
  virtual ~Layer() = default;

  // Must be linear and row-wise, so that it commutes with mixing or scaling rows.
  virtual Projections ProjectFeatures(const Features& input) const = 0;

  // Computes the block's rows from `projections`, which have a row per column of the block. A row
  // reads its own node only through its self loop, which may therefore point at any vector.
  virtual at::Tensor PropagateMessages(const Projections& projections,
                                       const LayerGraph& layer_graph,
                                       const Activation& activation) const = 0;

  // Set if PropagateMessages uses the edges only as the normalized adjacency times the first
  // projection, so that a method can derive a gradient for absent edges.
  virtual std::optional<Normalization> edge_weighting() const { return std::nullopt; }

  // Whether PropagateMessages uses LayerGraph::rng.
  virtual bool is_random() const { return false; }
};

}  // namespace augbench

#endif  // GNN_NN_LAYER_H_
