#ifndef MHAUG_EGO_GRAPHS_H_
#define MHAUG_EGO_GRAPHS_H_

#include <ATen/core/Tensor.h>

#include <vector>

#include "gnn/graph/device_graph.h"
#include "gnn/ops/sparse_matrix.h"

namespace augbench {

// Computes the fraction of each node's ego graph that an augmentation retains, which is 1 minus the
// change ratio of Park et al. (2021, eq. 5). An ego graph is the walks of `depth` steps that end at
// the node, with one self loop per node. Results have one row per node, and are written to `out`.
class EgoGraphs {
 public:
  EgoGraphs(const DeviceGraph& device_graph, int depth);

  // The fraction of walks that use no dropped edge. `kept` is from DeviceGraph::SampleEdgeMask.
  void ComputeEdgeRetention(const at::Tensor& kept, const at::Tensor& out) const;

  // The fraction of walks that start at a kept node.
  void ComputeNodeRetention(const at::Tensor& kept, const at::Tensor& out) const;

 private:
  // Per step, the fraction of a row's walks that arrive by each entry. Absolute walk counts would
  // overflow a float in deep models.
  std::vector<SparseMatrix> walk_fractions_;
  std::shared_ptr<const Pattern> pattern_;
  at::Tensor ones_;
};

}  // namespace augbench

#endif  // MHAUG_EGO_GRAPHS_H_
