#include "gnn/models/sampled/sage_network.h"

#include <ATen/ops/cat.h>

#include "gnn/loader/neighbor_loader.h"
#include "gnn/models/model_specs.h"
#include "gnn/nn/layerwise_model.h"
#include "gnn/nn/linear_layer.h"
#include "gnn/ops/l2_normalize.h"

namespace augbench {

namespace {

class AggregatingLayer : public LayerwiseConv {
 public:
  AggregatingLayer(Aggregator::Shape shape, const AggregatorFactory& make_aggregator,
                   Parameters& parameters)
      : self_(shape.inputs, shape.outputs, shape.sparse_input, parameters),
        aggregator_(make_aggregator(shape)) {}

  at::Tensor ProjectMessages(const Features& input) const override {
    return aggregator_->ProjectMessages(input);
  }
  at::Tensor ProjectSelf(const Features& input) const override {
    return self_.ApplyIfSparse(input);
  }

  at::Tensor CombineMessages(const Projections& encoded, const at::Tensor& self_rows,
                             const SparseMatrix& mean) const override {
    return at::cat({self_.ApplyIfDense(self_rows), aggregator_->CombineMessages(mean, encoded[0])},
                   1);
  }

 private:
  DeferredLinear self_;
  std::unique_ptr<Aggregator> aggregator_;
};

class SageModel : public LayerwiseModel {
 public:
  SageModel(const ModelContext& context, const AggregatorFactory& make_aggregator)
      : LayerwiseModel(context, /*jumping_knowledge=*/false),
        classifier_(2 * context.config.hidden, context.classes, context.parameters,
                    context.label_log_odds) {
    const int64_t width = context.config.hidden;
    Aggregator::Shape shape = {context.features, width,
                               std::holds_alternative<FeatureMatrix>(context.inputs->features)};
    for (int layer = 0; layer < depth(); ++layer, shape = {2 * width, width, false}) {
      AddLayer(std::make_unique<AggregatingLayer>(shape, make_aggregator, context.parameters),
               layer + 1 < depth() ? Nonlinearity::kRelu : Nonlinearity::kNone, context.config);
    }
  }

  at::Tensor ComputeLogits(const at::Tensor& state, const DeviceRng& /*rng*/) const override {
    return classifier_(L2NormalizeRows(state));
  }

 private:
  LinearLayer classifier_;
};

}  // namespace

at::Tensor DeferredLinear::ApplyIfDense(const at::Tensor& rows) const {
  return sparse_input_ ? rows : Linear(rows, weight_);
}

std::unique_ptr<Model> BuildSage(const ModelContext& context,
                                 const AggregatorFactory& make_aggregator) {
  return std::make_unique<SageModel>(context, make_aggregator);
}

ModelSpec MakeSageSpec(std::string name, const std::string& aggregator,
                       decltype(ModelSpec::create) create, double cost) {
  ModelSpec spec = MakeMiniBatchModelSpec(
      {.name = std::move(name),
       .summary = "GraphSAGE with " + aggregator + " sampled neighbors (Hamilton et al., 2017)",
       .create = create,
       .model = {.hidden = 128, .dropout = 0},
       .train = {.epochs = 10},
       .mini_batch = {.clip_value = 5},
       .cost = cost},
      NeighborLoaderSpec());
  GetOption(spec.description, "hidden").help = "width of each half of a layer";
  return spec;
}

}  // namespace augbench
