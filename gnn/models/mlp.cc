#include "gnn/models/mlp.h"

#include "gnn/models/model_specs.h"
#include "gnn/nn/model.h"
#include "gnn/ops/linear.h"
#include "gnn/ops/rows.h"

namespace augbench {

namespace {

// h'_v = h_v W + b.
class PerNodeLinearLayer : public Layer {
 public:
  PerNodeLinearLayer(int64_t inputs, int64_t outputs, Parameters& parameters)
      : weight_(parameters.AddGlorot(inputs, outputs)), bias_(parameters.AddZeros(outputs)) {}

  Projections ProjectFeatures(const Features& input) const override {
    return {input.RestrictToDstNodes().Matmul(weight_)};
  }

  at::Tensor PropagateMessages(const Projections& projections, const LayerGraph& layer_graph,
                               const Activation& activation) const override {
    return Activate(GatherRows(projections[0], layer_graph.block.centers), activation, bias_);
  }

  at::Tensor ApplyToRows(const at::Tensor& rows, const Activation& activation) const {
    return Activate(Linear(rows, weight_), activation, bias_);
  }

 private:
  at::Tensor weight_;
  at::Tensor bias_;
};

// Only the first layer runs through the ForwardContext, to select the target rows, so no neighbor's
// row is ever computed.
class MlpModel : public Model {
 public:
  explicit MlpModel(const ModelContext& context) : Model(1, context.classes) {
    const int64_t count = context.config.layers;
    const int64_t hidden = context.config.hidden;
    for (int64_t layer = 0; layer < count; ++layer) {
      layers_.emplace_back(layer == 0 ? context.features : hidden,
                           layer + 1 == count ? context.classes : hidden, context.parameters);
      context.EndLayer();
    }
    if (count > 1)
      first_ = {.nonlinearity = Nonlinearity::kRelu, .dropout = context.config.dropout};
    first_.input_dropout = context.config.input_dropout;
  }

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const override {
    at::Tensor state = forward_context.Convolve(layers_[0], 0, input, first_);
    const LayerGraph layer_graph = forward_context.GetLayerGraph(0);
    for (size_t layer = 1; layer < layers_.size(); ++layer) {
      const Activation hidden = {first_.nonlinearity, first_.dropout, layer_graph.rng.Child(layer),
                                 layer_graph.block.row_ids};
      state = layers_[layer].ApplyToRows(state, layer + 1 < layers_.size() ? hidden : Activation());
    }
    return state;
  }

 private:
  std::vector<PerNodeLinearLayer> layers_;
  LayerOptions first_;
};

}  // namespace

ModelSpec Mlp() {
  ModelSpec spec =
      MakeFullBatchModelSpec({.name = "mlp",
                              .summary = "Multilayer perceptron, which ignores the edges",
                              .create = CreateModel<MlpModel>,
                              .cost = 0.7});
  GetOption(spec.description, "layers").help = "linear layers";
  spec.uses_edges = false;
  return spec;
}

}  // namespace augbench
