#include "gnn/models/graph/gin.h"

#include "gnn/models/graph/readouts.h"
#include "gnn/models/model_specs.h"
#include "gnn/nn/batch_norm.h"
#include "gnn/nn/gcn_layer.h"
#include "gnn/nn/graph_model.h"
#include "gnn/nn/linear_layer.h"

namespace augbench {

namespace {

// Linear, batch norm and ReLU, twice. The sum over neighbors commutes with the first map, which
// `first` therefore applies along with it.
struct GinBlock {
  GinBlock(int64_t inputs, int64_t width, int64_t classes, Parameters& parameters)
      : first(Normalization::kSum, parameters.AddFanIn(inputs, {inputs, width})),
        first_norm(width, parameters),
        second(parameters.AddFanIn(width, {width, width})),
        second_norm(width, parameters),
        scores(width, classes, parameters) {}

  at::Tensor ApplyAfterFirstLinear(const at::Tensor& mapped,
                                   const ForwardContext& forward_context) const {
    return second_norm(Linear(first_norm(mapped, forward_context, Nonlinearity::kRelu), second),
                       forward_context, Nonlinearity::kRelu);
  }

  GcnLayer first;
  BatchNorm first_norm;
  at::Tensor second;
  BatchNorm second_norm;
  LinearLayer scores;
};

class GinModel : public GraphModel {
 public:
  explicit GinModel(const ModelContext& context)
      : GraphModel(context.config.layers, context.classes),
        dropout_(context.config.dropout),
        readout_(GetReadout(context.settings)) {
    const int64_t width = context.config.hidden;
    for (int block = 0; block <= depth(); ++block)
      blocks_.emplace_back(block == 0 ? context.features : width, width, context.classes,
                           context.parameters);
  }

 private:
  Readouts ComputeReadouts(const Features& input, const ForwardContext& forward_context,
                           const GraphBatchIndex& graphs) const override {
    at::Tensor state = blocks_[0].ApplyAfterFirstLinear(blocks_[0].first.ProjectFeatures(input)[0],
                                                        forward_context);
    Readouts readouts = {readout_(graphs, state)};
    for (int layer = 0; layer < depth(); ++layer) {
      const GinBlock& block = blocks_[layer + 1];
      state = block.ApplyAfterFirstLinear(
          forward_context.Convolve(block.first, layer, HiddenFeatures(state), {}), forward_context);
      readouts.push_back(readout_(graphs, state));
    }
    return readouts;
  }

  at::Tensor ComputeLogits(const Readouts& readouts, const DeviceRng& rng) const override {
    at::Tensor logits;
    for (size_t i = 0; i < readouts.size(); ++i) {
      const at::Tensor scores =
          blocks_[i].scores(readouts[i], {.dropout = dropout_, .rng = rng.Child(i)});
      logits = i == 0 ? scores : logits.add(scores);
    }
    return logits;
  }

  double dropout_;
  Readout readout_;
  std::vector<GinBlock> blocks_;
};

}  // namespace

ModelSpec Gin() {
  ModelSpec spec = MakeGraphModelSpec({.name = "gin",
                                       .summary = "Graph isomorphism network (Xu et al., 2019)",
                                       .create = CreateModel<GinModel>,
                                       .model = {.layers = 4},
                                       .train = {.epochs = 350},
                                       .mini_batch = {.halve_lr_every = 50},
                                       .options = DescribeOptions<ReadoutConfig>(),
                                       .cost = 3},
                                      /*batch_size=*/32);
  // Tuned on validation. At the default learning rate the training loss does not converge on NCI1.
  spec.description.by_dataset["nci1"] = {{"dropout", 0.0}, {"lr", 0.001}};
  return spec;
}

}  // namespace augbench
