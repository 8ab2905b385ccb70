// NodeMixup's two forward passes. Each returns a row of logits per pair, in which the labeled node
// has weight `lambda`. `pairs` must be nonempty, and its labeled nodes distinct.

#ifndef AUGMENT_MIXED_NODES_H_
#define AUGMENT_MIXED_NODES_H_

#include <ATen/core/Tensor.h>

#include <span>

#include "augment/partner_sampler.h"
#include "gnn/train/method.h"

namespace augbench {

// Runs on the graph in which each pair's labeled node mixes its features, and its row and column of
// the adjacency, with its partner's.
at::Tensor ForwardMixedOnGraph(const Model& model, const Batch& batch,
                               std::span<const PartnerPair> pairs, float lambda,
                               const DeviceRng& rng);

// Runs on the mixed features, without edges.
at::Tensor ForwardMixedWithoutGraph(const Model& model, const Batch& batch,
                                    std::span<const PartnerPair> pairs, float lambda,
                                    const DeviceRng& rng);

}  // namespace augbench

#endif  // AUGMENT_MIXED_NODES_H_
