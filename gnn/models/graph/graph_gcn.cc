#include "gnn/models/graph/graph_gcn.h"

#include "gnn/models/graph/readouts.h"
#include "gnn/models/model_specs.h"
#include "gnn/nn/classifier.h"
#include "gnn/nn/gcn_layer.h"
#include "gnn/nn/graph_model.h"

namespace augbench {

namespace {

class GraphGcnModel : public GraphModel {
 public:
  explicit GraphGcnModel(const ModelContext& context)
      : GraphModel(context.config.layers, context.classes),
        width_(context.config.hidden),
        readout_(GetReadout(context.settings)),
        classifier_(width_, width_, context.classes, context.config.dropout, context.parameters) {
    for (int layer = 0; layer < depth(); ++layer)
      layers_.emplace_back(layer == 0 ? context.features : width_, width_, true,
                           context.parameters);
  }

 private:
  Readouts ComputeReadouts(const Features& input, const ForwardContext& forward_context,
                           const GraphBatchIndex& graphs) const override {
    constexpr LayerOptions kRelu = {.nonlinearity = Nonlinearity::kRelu};
    at::Tensor state = forward_context.Convolve(layers_[0], 0, input, kRelu);
    for (int layer = 1; layer < depth(); ++layer)
      state = forward_context.Convolve(layers_[layer], layer, HiddenFeatures(state), kRelu);
    return {readout_(graphs, state)};
  }

  at::Tensor ComputeLogits(const Readouts& readouts, const DeviceRng& rng) const override {
    return classifier_(readouts[0], rng);
  }

  int64_t width_;
  Readout readout_;
  Classifier classifier_;
  std::vector<GcnLayer> layers_;
};

}  // namespace

ModelSpec GraphGcn() {
  ModelSpec spec =
      MakeGraphModelSpec({.name = "gcn",
                          .summary = "Graph convolutions and a readout (Kipf and Welling, 2017)",
                          .create = CreateModel<GraphGcnModel>,
                          .model = {.layers = 3},
                          .train = {.epochs = 100},
                          .mini_batch = {.halve_lr_every = 50},
                          .options = DescribeOptions<ReadoutConfig>({ReadoutConfig::Kind::kMean})},
                         /*batch_size=*/128);
  // Tuned on validation. The defaults underfit on NCI1.
  spec.description.by_dataset["nci1"] = {
      {"readout", "sum"}, {"layers", int64_t{5}}, {"lr", 0.003}, {"batch_size", int64_t{32}}};
  return spec;
}

}  // namespace augbench
