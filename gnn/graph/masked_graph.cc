#include "gnn/graph/masked_graph.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/ones.h>

#include <cmath>
#include <vector>

#include "gnn/ops/aggregate.h"
#include "gnn/ops/rows.h"
#include "gnn/runtime/launch.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

at::Tensor MaskedGraph::GatherBlockEntries(const MessageBlock& block,
                                           const at::Tensor& full) const {
  if (!full.defined() || &block == &device_graph_.full()) return full;
  return GatherRows(full, block.full_entries);
}

at::Tensor MaskedGraph::GetEdgeMask(const MessageBlock& block) const {
  return GatherBlockEntries(block, kept_);
}

at::Tensor MaskedGraph::GetMaskedWeights() const {
  const at::Tensor& weights = device_graph_.weights();
  if (!weights.defined() || !kept_.defined()) return kept_.defined() ? kept_ : weights;
  if (!device_graph_.weights_average()) return weights.mul(kept_);
  // Rescale by edge_count / kept_count so that the mean is unbiased.
  return weights.mul(kept_)
      .mul_(device_graph_.edge_count())
      .div_(kept_.sum().sub_(device_graph_.node_count()).clamp_min_(1));
}

// A sample's own degrees would give its boundary nodes far too much weight. The sum over the d - 1
// neighbors in the source graph is estimated as d - 1 times the mean over the sampled ones.
at::Tensor MaskedGraph::EstimateSymmetricWeights(const MessageBlock& block) const {
  const BlockLayout& layout = *block.layout;
  const auto get_degree = [&](int64_t entry) {
    return device_graph_.source_degrees()[layout.column_nodes[layout.edges.columns[entry]]];
  };
  std::vector<float> self_loops(layout.edges.entries());
  std::vector<float> scales(layout.edges.entries());
  for (int32_t row = 0; row < layout.edges.height(); ++row) {
    const int64_t self_loop = layout.edges.offsets[row];
    const float degree = get_degree(self_loop);
    self_loops[self_loop] = 1 / degree;
    for (int64_t entry = self_loop + 1; entry < layout.edges.offsets[row + 1]; ++entry)
      scales[entry] = (degree - 1) / std::sqrt(degree * get_degree(entry));
  }
  const at::Tensor& means = GetNormalizedAdjacency(block, Normalization::kMean).values();
  return CopyToDevice(self_loops, means.device())
      .unsqueeze(1)
      .addcmul(means, CopyToDevice(scales, means.device()).unsqueeze(1));
}

const SparseMatrix& MaskedGraph::GetNormalizedAdjacency(const MessageBlock& block,
                                                        Normalization normalization) const {
  const std::pair key(block.pattern.get(), normalization);
  if (const auto cached = normalized_.find(key); cached != normalized_.end()) return cached->second;

  if (normalization == Normalization::kSymmetric && !device_graph_.source_degrees().empty())
    return normalized_.try_emplace(key, block.pattern, EstimateSymmetricWeights(block))
        .first->second;
  const at::Tensor kept = GatherBlockEntries(block, GetMaskedWeights());
  if (device_graph_.weights_average()) {
    TORCH_CHECK(normalization == Normalization::kMean,
                "a graph with weights_average supports only Normalization::kMean");
    return normalized_.try_emplace(key, block.pattern, kept).first->second;
  }
  const bool is_sum =
      normalization == Normalization::kSum || normalization == Normalization::kNeighborSum;
  const at::Tensor degrees = is_sum ? at::Tensor() : GatherRows(GetDegrees(), block.column_nodes);
  if (normalization == Normalization::kSymmetric) degrees.rsqrt_();
  const at::Tensor weights = at::empty({block.pattern->view().entries, 1}, device_graph_.device());
  Launch(weights,
         kernels::EdgeWeights{block.pattern->view(), normalization, GetDataPointer(degrees),
                              GetDataPointer(kept), GetDataPointer(weights)});
  return normalized_.try_emplace(key, block.pattern, weights).first->second;
}

const at::Tensor& MaskedGraph::GetDegrees() const {
  if (!degrees_.defined()) {
    const auto ones = [&](int64_t rows) { return at::ones({rows, 1}, device_graph_.device()); };
    at::Tensor kept = GetMaskedWeights();
    if (!kept.defined()) kept = ones(device_graph_.edge_count() + device_graph_.node_count());
    degrees_ = Aggregate({device_graph_.full().pattern, kept}, ones(device_graph_.node_count()));
  }
  return degrees_;
}

}  // namespace augbench
