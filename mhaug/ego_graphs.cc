#include "mhaug/ego_graphs.h"

#include <ATen/ops/ones.h>

#include "gnn/ops/aggregate.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

EgoGraphs::EgoGraphs(const DeviceGraph& device_graph, int depth)
    : pattern_(device_graph.full().pattern),
      ones_(at::ones({device_graph.node_count(), 1}, device_graph.device())) {
  const Csr& edges = pattern_->host();
  std::vector<double> walks(edges.height(), 1);
  for (int step = 0; step < depth; ++step) {
    std::vector<double> next_walks(edges.height(), 0);
    std::vector<float> fractions;
    fractions.reserve(edges.entries());
    for (int32_t node = 0; node < edges.height(); ++node) {
      for (const int32_t source : edges.row(node)) next_walks[node] += walks[source];
      for (const int32_t source : edges.row(node))
        fractions.push_back(static_cast<float>(walks[source] / next_walks[node]));
    }
    walk_fractions_.emplace_back(pattern_,
                                 CopyToDevice(fractions, device_graph.device()).unsqueeze(1));
    walks = std::move(next_walks);
  }
}

void EgoGraphs::ComputeEdgeRetention(const at::Tensor& kept, const at::Tensor& out) const {
  at::Tensor retention = ones_;
  for (const SparseMatrix& fractions : walk_fractions_) {
    retention = Aggregate({pattern_, fractions.values().mul(kept)}, retention);
  }
  out.copy_(retention);
}

void EgoGraphs::ComputeNodeRetention(const at::Tensor& kept, const at::Tensor& out) const {
  at::Tensor retention = kept;
  for (const SparseMatrix& fractions : walk_fractions_) retention = Aggregate(fractions, retention);
  out.copy_(retention);
}

}  // namespace augbench
