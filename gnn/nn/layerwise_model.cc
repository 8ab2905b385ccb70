#include "gnn/nn/layerwise_model.h"

#include <ATen/ops/cat.h>

namespace augbench {

at::Tensor LayerwiseModel::Forward(const Features& input,
                                   const ForwardContext& forward_context) const {
  std::vector<at::Tensor> parts;
  at::Tensor state = forward_context.Convolve(layer(0), 0, input, layer_options(0));
  for (int next = 1; next < depth(); ++next) {
    if (jumping_knowledge_) parts.push_back(forward_context.SliceToDstNodes(state, depth() - 1));
    state = forward_context.Convolve(layer(next), next, HiddenFeatures(state), layer_options(next));
  }
  parts.push_back(state);
  return ComputeLogits(jumping_knowledge_ ? at::cat(parts, 1) : state,
                       forward_context.GetHeadRng());
}

void LayerwiseModel::AddLayer(std::unique_ptr<LayerwiseConv> layer, Nonlinearity nonlinearity,
                              const ModelConfig& config) {
  layer_options_.push_back({.input_dropout = layers_.empty() ? config.input_dropout : 0,
                            .nonlinearity = nonlinearity,
                            .dropout = config.dropout});
  layers_.push_back(std::move(layer));
}

}  // namespace augbench
