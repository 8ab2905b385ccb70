#ifndef GNN_NN_FORWARD_CONTEXT_H_
#define GNN_NN_FORWARD_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include "gnn/nn/layer.h"

namespace augbench {

// The dropout and nonlinearity to apply before and after a layer.
struct LayerOptions {
  double input_dropout = 0;
  Nonlinearity nonlinearity = Nonlinearity::kNone;
  double dropout = 0;

  LayerOptions WithoutDropout() const { return {.nonlinearity = nonlinearity}; }
  LayerOptions WithDropoutOnly() const { return {.dropout = dropout}; }
};

// The context of one forward pass: its blocks, masked graph and random number generator. A model
// runs all message passing through it, so a method that overrides it works with every model.
class ForwardContext {
 public:
  // A disabled `rng`, the default, selects evaluation mode.
  ForwardContext(const BlockList& blocks, const MaskedGraph& masked_graph, DeviceRng rng = {})
      : blocks_(blocks), masked_graph_(masked_graph), rng_(std::move(rng)) {}
  virtual ~ForwardContext() = default;

  // Runs `layer` as the model's layer `depth`, counted from 0.
  virtual at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                              LayerOptions layer_options) const {
    return PropagateMessages(
        layer, depth,
        ProjectFeatures(layer, depth, input.RestrictToSrcNodes(block(depth)), layer_options),
        layer_options);
  }

  // Slices an earlier layer's output to the rows that layer `depth` returns, for skip connections.
  virtual at::Tensor SliceToDstNodes(const at::Tensor& state, int depth) const;

  // Returns the block, graph and generator of layer `depth`.
  LayerGraph GetLayerGraph(int depth) const {
    return {block(depth), masked_graph_, rng_.Child("layer").Child(depth)};
  }

  // Hook between a model's readout, which has a row per graph, and its classifier.
  virtual at::Tensor TransformReadout(const at::Tensor& readout) const { return readout; }

  bool training() const { return !rng_.is_disabled(); }
  // Returns the generator for dropout after the last layer.
  DeviceRng GetHeadRng() const { return rng_.Child("head"); }

  // Adds an auxiliary term to the model's training loss. penalty() is undefined if there is none.
  void AddPenalty(const at::Tensor& term) const {
    penalty_ = penalty_.defined() ? penalty_.add(term) : term;
  }
  const at::Tensor& penalty() const { return penalty_; }

 protected:
  Projections ProjectFeatures(const Layer& layer, int depth, const Features& input,
                              LayerOptions layer_options) const;

  at::Tensor PropagateMessages(const Layer& layer, int depth, const Projections& projections,
                               LayerOptions layer_options) const {
    return layer.PropagateMessages(projections, GetLayerGraph(depth),
                                   GetActivation(depth, layer_options));
  }

  Activation GetActivation(int depth, LayerOptions layer_options) const {
    return {layer_options.nonlinearity, layer_options.dropout, rng_.Child("dropout").Child(depth),
            block(depth).row_ids};
  }

  const MessageBlock& block(int depth) const { return *blocks_[depth]; }

 private:
  const BlockList& blocks_;
  const MaskedGraph& masked_graph_;
  DeviceRng rng_;
  mutable at::Tensor penalty_;
};

}  // namespace augbench

#endif  // GNN_NN_FORWARD_CONTEXT_H_
