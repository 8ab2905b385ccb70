#include "augment/link_loss.h"

#include <ATen/ops/softplus.h>

#include "gnn/ops/aggregate.h"
#include "gnn/ops/rows.h"
#include "gnn/ops/sampling.h"

namespace augbench {

at::Tensor ComputeLinkLoss(const DeviceGraph& device_graph, const at::Tensor& embeddings,
                           const DeviceRng& rng) {
  constexpr int kPartners = 4;
  const at::Tensor scores = ComputeSddmm(device_graph.full().pattern, embeddings);
  const at::Tensor positive_loss = at::softplus(scores.neg()).mean();
  const auto nodes = static_cast<double>(device_graph.node_count());
  const double edge_density = static_cast<double>(scores.numel()) / (nodes * nodes);
  if (edge_density == 1) return positive_loss.div(2);

  // A random permutation pairs every two nodes equally often. The edges' contribution is known, and
  // is subtracted.
  at::Tensor negative_loss =
      positive_loss.add(scores.mean()).mul(-edge_density);  // softplus(s) = softplus(-s) + s
  for (int partner = 0; partner < kPartners; ++partner) {
    const at::Tensor others =
        GatherRows(embeddings, SamplePermutation(device_graph.node_count(), rng.Child(partner)));
    negative_loss =
        negative_loss.add(at::softplus(embeddings.mul(others).sum(1)).mean(), 1.0 / kPartners);
  }
  return positive_loss.add(negative_loss, 1 / (1 - edge_density)).div(2);
}

}  // namespace augbench
