#ifndef GNN_MODELS_GRAPH_CONCATENATING_BLOCK_H_
#define GNN_MODELS_GRAPH_CONCATENATING_BLOCK_H_

#include <ATen/ops/cat.h>

#include <vector>

#include "gnn/nn/batch_norm.h"
#include "gnn/nn/model.h"

namespace augbench {

// Layers with ReLU and then batch norm between them, whose outputs are concatenated: the block of
// DiffPool and of EigenPool.
template <class LayerType>
class ConcatenatingBlock {
 public:
  // It reads `layers` and `hidden`. `make_layer` takes the numbers of inputs and of outputs.
  template <class MakeLayer>
  ConcatenatingBlock(const ModelContext& context, int64_t inputs, int64_t last_outputs,
                     const MakeLayer& make_layer) {
    const int64_t hidden = context.config.hidden;
    for (int64_t left = context.config.layers; left > 1; --left, inputs = hidden) {
      layers_.push_back(make_layer(inputs, hidden));
      norms_.emplace_back(hidden, context.parameters);
    }
    layers_.push_back(make_layer(inputs, last_outputs));
    outputs_ = std::ssize(norms_) * hidden + last_outputs;
  }

  int64_t outputs() const { return outputs_; }

  // `convolve(layer, input, nonlinearity)` applies one layer.
  template <class Convolve>
  at::Tensor operator()(const Features& input, const ForwardContext& forward_context,
                        const Convolve& convolve) const {
    std::vector<at::Tensor> states;
    for (size_t i = 0; i < layers_.size(); ++i) {
      const bool is_last = i == norms_.size();
      const Nonlinearity nonlinearity = is_last ? Nonlinearity::kNone : Nonlinearity::kRelu;
      const at::Tensor state =
          i == 0 ? convolve(layers_[i], input, nonlinearity)
                 : convolve(layers_[i], HiddenFeatures(states.back()), nonlinearity);
      states.push_back(is_last ? state : norms_[i](state, forward_context));
    }
    return at::cat(states, 1);
  }

 private:
  std::vector<LayerType> layers_;
  std::vector<BatchNorm> norms_;
  int64_t outputs_;
};

}  // namespace augbench

#endif  // GNN_MODELS_GRAPH_CONCATENATING_BLOCK_H_
