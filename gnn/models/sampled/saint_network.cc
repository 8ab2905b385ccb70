#include "gnn/models/sampled/saint_network.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>

#include "gnn/loader/graphsaint_loader.h"
#include "gnn/models/model_specs.h"
#include "gnn/nn/linear_layer.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/l2_normalize.h"

namespace augbench {

namespace {

class MeanLayer : public LayerwiseConv {
 public:
  MeanLayer(int64_t inputs, int64_t width, Parameters& parameters)
      : self_(inputs, width, 1, parameters), neighbors_(inputs, width, 1, parameters) {}

  at::Tensor ProjectMessages(const Features& input) const override {
    return input.Matmul(neighbors_.weight);
  }
  at::Tensor ProjectSelf(const Features& input) const override {
    return input.Matmul(self_.weight);
  }

  at::Tensor CombineMessages(const Projections& encoded, const at::Tensor& self_rows,
                             const SparseMatrix& mean) const override {
    const at::Tensor rectified =
        Aggregate(mean, encoded[0], {.bias = neighbors_.bias, .activation = {Nonlinearity::kRelu}});
    return at::cat({self_.norm(self_.ApplyBiasRelu(self_rows)), neighbors_.norm(rectified)}, 1);
  }

 private:
  DenseBlock self_;
  DenseBlock neighbors_;
};

class SaintModel : public LayerwiseModel {
 public:
  SaintModel(const ModelContext& context, bool jumping_knowledge,
             const SaintLayerFactory& make_layer)
      : LayerwiseModel(context, jumping_knowledge),
        width_(context.config.hidden),
        dropout_(context.config.dropout),
        last_(2 * width_ * (jumping_knowledge ? depth() : 1), width_, 1, context.parameters),
        classifier_(width_, context.classes, context.parameters, context.label_log_odds) {
    for (int layer = 0; layer < depth(); ++layer)
      AddLayer(make_layer(layer == 0 ? context.features : 2 * width_), Nonlinearity::kNone,
               context.config);
  }

  at::Tensor ComputeLogits(const at::Tensor& state, const DeviceRng& rng) const override {
    const at::Tensor last = last_.norm(last_.ApplyBiasRelu(Linear(state, last_.weight)));
    return classifier_(ApplyDropout(L2NormalizeRows(last), dropout_, rng));
  }

 private:
  int64_t width_;
  double dropout_;
  DenseBlock last_;
  LinearLayer classifier_;
};

Settings MakePublishedSettings(int64_t hidden, double dropout, double coverage, int64_t budget,
                               int64_t epochs) {
  return {{"hidden", hidden},     {"dropout", dropout}, {"input_dropout", dropout},
          {"coverage", coverage}, {"budget", budget},   {"epochs", epochs}};
}

}  // namespace

at::Tensor LayerNorm::operator()(const at::Tensor& x) const {
  constexpr double kEpsilon = 1e-9;
  if (groups_ == 1) return at::layer_norm(x, x.size(1), scale_, shift_, kEpsilon);
  const int64_t width = x.size(1) / groups_;
  return shift_.addcmul(at::layer_norm(x.view({-1, width}), width, {}, {}, kEpsilon).view_as(x),
                        scale_);
}

at::Tensor DenseBlock::ApplyBiasRelu(const at::Tensor& x) const {
  return Activate(x, {Nonlinearity::kRelu}, bias);
}

std::unique_ptr<Model> BuildSaint(const ModelContext& context, bool jumping_knowledge,
                                  const SaintLayerFactory& make_layer) {
  return std::make_unique<SaintModel>(context, jumping_knowledge, make_layer);
}

std::unique_ptr<Model> BuildMeanSaint(const ModelContext& context, bool jumping_knowledge) {
  return BuildSaint(context, jumping_knowledge, [&](int64_t inputs) {
    return std::make_unique<MeanLayer>(inputs, context.config.hidden, context.parameters);
  });
}

ModelSpec MakeSaintSpec(std::string name, const std::string& model,
                        decltype(ModelSpec::create) create) {
  ModelSpec spec = MakeMiniBatchModelSpec(
      {.name = std::move(name),
       .summary = "GraphSAINT's subgraph sampling with " + model + " (Zeng et al., 2020)",
       .create = create,
       .model = {.hidden = 128, .dropout = 0.2, .input_dropout = 0.2},
       .train = {.epochs = 30},
       .mini_batch = {.clip_norm = 5}},
      GraphSaintLoaderSpec());
  GetOption(spec.description, "hidden").help = "width of each half of a layer";
  spec.description.by_dataset = {{"flickr", MakePublishedSettings(256, 0.2, 25, 12000, 15)},
                                 {"yelp", MakePublishedSettings(512, 0.1, 50, 2500, 75)},
                                 {"amazon", MakePublishedSettings(512, 0.1, 50, 3000, 30)}};
  return spec;
}

}  // namespace augbench
