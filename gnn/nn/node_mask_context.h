#ifndef GNN_NN_NODE_MASK_CONTEXT_H_
#define GNN_NN_NODE_MASK_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include "gnn/nn/forward_context.h"

namespace augbench {

// A forward pass that zeroes some nodes' features but keeps their edges, and rescales the other
// nodes' features to preserve the mean. ProjectFeatures is linear, so the scale is applied after
// it, and all passes of a step share one feature product.
class NodeMaskContext : public ForwardContext {
 public:
  // `kept` is a result of DeviceGraph::SampleNodeMask, and must keep at least one node.
  NodeMaskContext(const BlockList& blocks, const MaskedGraph& masked_graph, DeviceRng rng,
                  const at::Tensor& kept)
      : ForwardContext(blocks, masked_graph, std::move(rng)), row_scale_(kept.div(kept.mean())) {}

  at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                      LayerOptions layer_options) const override;

 private:
  at::Tensor row_scale_;
};

}  // namespace augbench

#endif  // GNN_NN_NODE_MASK_CONTEXT_H_
