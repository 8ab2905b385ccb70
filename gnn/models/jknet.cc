#include "gnn/models/jknet.h"

#include <ATen/ops/cat.h>

#include "gnn/models/model_specs.h"
#include "gnn/nn/gcn_layer.h"
#include "gnn/nn/layer_stack.h"
#include "gnn/nn/linear_layer.h"

namespace augbench {

namespace {

class JkNetModel : public Model {
 public:
  explicit JkNetModel(const ModelContext& context)
      : Model(context.config.layers, context.classes),
        stack_(context, context.config.hidden, 0,
               [&](LayerShape shape) {
                 return std::make_unique<GcnLayer>(shape.inputs, shape.outputs, true,
                                                   context.parameters);
               }),
        classifier_(depth() * context.config.hidden, context.classes, context.parameters) {}

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const override {
    std::vector<at::Tensor> layer_outputs;
    at::Tensor state;
    for (int layer = 0; layer < depth(); ++layer) {
      state = layer == 0 ? stack_.ForwardFirstLayer(input, forward_context)
                         : stack_.ForwardLayer(layer, state, forward_context);
      layer_outputs.push_back(forward_context.SliceToDstNodes(state, depth() - 1));
    }
    return classifier_(at::cat(layer_outputs, 1));
  }

 private:
  LayerStack stack_;
  LinearLayer classifier_;
};

}  // namespace

ModelSpec JkNet() {
  return MakeFullBatchModelSpec(
      {.name = "jknet",
       .summary = "Jumping knowledge network with concatenation (Xu et al., 2018)",
       .create = CreateModel<JkNetModel>,
       .model = {.hidden = 32, .input_dropout = 0.5},
       .train = {.epochs = 500}});
}

}  // namespace augbench
