#include "gnn/models/resgcn.h"

#include "gnn/models/model_specs.h"
#include "gnn/nn/gcn_layer.h"
#include "gnn/nn/layer_stack.h"

namespace augbench {

namespace {

class ResGcnModel : public Model {
 public:
  explicit ResGcnModel(const ModelContext& context)
      : Model(context.config.layers, context.classes),
        stack_(context, context.config.hidden, context.classes, [&](LayerShape shape) {
          return std::make_unique<GcnLayer>(shape.inputs, shape.outputs, true, context.parameters);
        }) {}

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const override {
    at::Tensor state = stack_.ForwardFirstLayer(input, forward_context);
    for (int block = 1; block + 1 < depth(); ++block) {
      state = stack_.ForwardLayer(block, state, forward_context)
                  .add(forward_context.SliceToDstNodes(state, block));
    }
    return stack_.ForwardLayer(depth() - 1, state, forward_context);
  }

 private:
  LayerStack stack_;
};

}  // namespace

ModelSpec ResGcn() {
  ModelSpec spec = MakeFullBatchModelSpec({.name = "resgcn",
                                           .summary = "GCN with residual blocks (Li et al., 2019)",
                                           .create = CreateModel<ResGcnModel>,
                                           .model = {.layers = 3},
                                           .train = {.epochs = 400},
                                           .cost = 1.5});
  GetOption(spec.description, "layers").min = 3;
  return spec;
}

}  // namespace augbench
