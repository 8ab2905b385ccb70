#ifndef GNN_GRAPH_MASKED_GRAPH_H_
#define GNN_GRAPH_MASKED_GRAPH_H_

#include <ATen/core/Tensor.h>

#include <map>
#include <utility>

#include "gnn/graph/device_graph.h"
#include "gnn/kernels/edge_weights.h"
#include "gnn/ops/sparse_matrix.h"

namespace augbench {

using kernels::Normalization;

// A DeviceGraph with an optional edge mask. Nothing is copied or sorted: a dropped edge keeps its
// entry, with weight 0. It caches its results, and so is not thread-safe.
class MaskedGraph {
 public:
  // `kept` is undefined, or a result of DeviceGraph::SampleEdgeMask.
  explicit MaskedGraph(const DeviceGraph& device_graph, at::Tensor kept = {})
      : device_graph_(device_graph), kept_(std::move(kept)) {}

  const DeviceGraph& device_graph() const { return device_graph_; }

  // Returns this graph with `mask`, a result of DeviceGraph::SampleEdgeMask, also applied.
  MaskedGraph DropEdges(const at::Tensor& mask) const {
    return MaskedGraph(device_graph_, kept_.defined() ? kept_.mul(mask) : mask);
  }

  // Returns 0 or 1 per entry of `block`; undefined if no edge is dropped.
  at::Tensor GetEdgeMask(const MessageBlock& block) const;

  // Returns the edges of `block`, normalized by their endpoints' degrees in the whole masked graph.
  const SparseMatrix& GetNormalizedAdjacency(const MessageBlock& block,
                                             Normalization normalization) const;

  // Per node, the weight of its kept incoming edges and its self loop.
  const at::Tensor& GetDegrees() const;

 private:
  // Returns a weight per entry of the full block; undefined if all are 1.
  at::Tensor GetMaskedWeights() const;
  at::Tensor EstimateSymmetricWeights(const MessageBlock& block) const;
  at::Tensor GatherBlockEntries(const MessageBlock& block, const at::Tensor& full) const;

  const DeviceGraph& device_graph_;
  at::Tensor kept_;
  mutable at::Tensor degrees_;
  // Each value keeps its key's pattern alive, so that address cannot be reused.
  mutable std::map<std::pair<const Pattern*, Normalization>, SparseMatrix> normalized_;
};

}  // namespace augbench

#endif  // GNN_GRAPH_MASKED_GRAPH_H_
