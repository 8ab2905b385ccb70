#ifndef AUGMENT_LINK_LOSS_H_
#define AUGMENT_LINK_LOSS_H_

#include <ATen/core/Tensor.h>

#include "gnn/graph/device_graph.h"

namespace augbench {

// The class-balanced loss of predicting a graph, self loops included, from S = Z Z':
//   mean over edges of softplus(-S) / 2 + mean over the other pairs of softplus(S) / 2.
// The second mean is estimated without bias from a few random partners per node, so that the cost
// is linear in the graph.
at::Tensor ComputeLinkLoss(const DeviceGraph& device_graph, const at::Tensor& embeddings,
                           const DeviceRng& rng);

}  // namespace augbench

#endif  // AUGMENT_LINK_LOSS_H_
