#ifndef AUGMENT_EDGE_GRADIENT_CONTEXT_H_
#define AUGMENT_EDGE_GRADIENT_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include <memory>
#include <vector>

#include "gnn/nn/forward_context.h"

namespace augbench {

// The gradient of a loss with respect to the dense adjacency matrix, absent edges included, as a
// sum of low-rank products left * right'.
struct EdgeGradient {
  std::vector<at::Tensor> left;
  std::vector<at::Tensor> right;
};

// A forward pass over all nodes of an undirected graph whose backward pass collects an
// EdgeGradient, including through the normalization. Attention ignores edge weights, and so
// contributes nothing.
class EdgeGradientContext : public ForwardContext {
 public:
  // `gradient` is complete by the time that the backward pass reaches `anchor`, a scalar.
  EdgeGradientContext(const BlockList& full, const MaskedGraph& masked_graph, DeviceRng rng,
                      at::Tensor anchor, std::shared_ptr<EdgeGradient> gradient)
      : ForwardContext(full, masked_graph, std::move(rng)),
        anchor_(std::move(anchor)),
        gradient_(std::move(gradient)) {}

  at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                      LayerOptions layer_options) const override;

 private:
  at::Tensor anchor_;
  std::shared_ptr<EdgeGradient> gradient_;
};

}  // namespace augbench

#endif  // AUGMENT_EDGE_GRADIENT_CONTEXT_H_
