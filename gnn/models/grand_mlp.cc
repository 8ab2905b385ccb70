#include "gnn/models/grand_mlp.h"

#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/eye.h>

#include "gnn/models/model_specs.h"
#include "gnn/nn/linear_layer.h"
#include "gnn/nn/model.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/rows.h"

namespace augbench {

namespace {

struct GrandMlpConfig {
  enum class DropoutTarget : uint8_t { kPropagated, kRaw };

  DropoutTarget input_dropout_on = DropoutTarget::kPropagated;
  double feature_scale = 1;

  void Bind(OptionBinder& binder) {
    binder.BindEnum(
        "input_dropout_on", input_dropout_on,
        "which features `input_dropout` applies to: the paper's choice, or the far faster raw ones",
        {"propagated", "raw"});
    binder.Bind("feature_scale", feature_scale,
                "multiplies the features; the authors' DropNode leaves them at half their size");
  }

  bool drops_propagated() const { return input_dropout_on == DropoutTarget::kPropagated; }
};

// Few enough features at a time to stay in cache through all hops.
constexpr int64_t kFeaturesPerBlock = 32;

// The size x size identity matrix in blocks of columns. The full blocks are overlapping views of
// one tensor, so memory is linear in `size`.
std::vector<at::Tensor> SplitIdentity(int64_t size, c10::Device device) {
  const at::Tensor padded =
      at::constant_pad_nd(at::eye(kFeaturesPerBlock, device), {0, 0, size, size});
  std::vector<at::Tensor> blocks;
  for (int64_t first = 0; first < size; first += kFeaturesPerBlock)
    blocks.push_back(padded.narrow(0, size - first, size).slice(1, 0, size - first).contiguous());
  return blocks;
}

class GrandMlpModel : public Model {
 public:
  explicit GrandMlpModel(const ModelContext& context)
      : Model(context.config.layers, context.classes),
        scale_(ReadConfig<GrandMlpConfig>(context.settings).feature_scale / (depth() + 1)),
        input_dropout_(context.config.input_dropout),
        dropout_(context.config.dropout),
        drops_propagated_(ReadConfig<GrandMlpConfig>(context.settings).drops_propagated()),
        weight_(context.parameters.AddGlorot(context.features, context.config.hidden)),
        bias_(context.parameters.AddZeros(context.config.hidden)),
        classifier_([&] {
          context.EndLayer();
          return LinearLayer(context.config.hidden, context.classes, context.parameters);
        }()) {}

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const override {
    const LayerGraph last = forward_context.GetLayerGraph(depth() - 1);
    const Activation input_activation = {
        .dropout = input_dropout_, .rng = last.rng.Child("input"), .row_ids = last.block.row_ids};
    at::Tensor sum;
    if (!input_activation.drops()) {
      sum = SumAdjacencyPowers(input.Matmul(weight_), forward_context);
    } else if (drops_propagated_) {
      sum = PropagateThenProject(input, forward_context, input_activation);
    } else {
      sum = SumAdjacencyPowers(
          input.MatmulWithDropout(weight_, input_dropout_, input_activation.rng), forward_context);
    }
    return classifier_(Activate(bias_.add(sum, scale_),
                                {Nonlinearity::kRelu, dropout_, last.rng, last.block.row_ids}));
  }

 private:
  // Returns x + A (x + A (x + ...)), on the rows of the last block.
  at::Tensor SumAdjacencyPowers(at::Tensor x, const ForwardContext& forward_context,
                                const Activation& last_activation = {}) const {
    at::Tensor self_rows = GatherRows(x, forward_context.GetLayerGraph(0).block.centers);
    for (int hop = 0; hop < depth(); ++hop) {
      const LayerGraph layer_graph = forward_context.GetLayerGraph(hop);
      self_rows = forward_context.SliceToDstNodes(self_rows, hop);
      x = Aggregate(
          layer_graph.masked_graph.GetNormalizedAdjacency(layer_graph.block,
                                                          Normalization::kSymmetric),
          x,
          {.addend = self_rows, .activation = hop + 1 == depth() ? last_activation : Activation()});
    }
    return x;
  }

  // With dropout between them, propagation and projection do not commute, so the features are
  // propagated at their full width.
  at::Tensor PropagateThenProject(const Features& input, const ForwardContext& forward_context,
                                  const Activation& dropout) const {
    if (column_selectors_.empty())
      column_selectors_ = SplitIdentity(weight_.size(0), weight_.device());
    const std::vector<at::Tensor> weights = weight_.split(kFeaturesPerBlock);
    at::Tensor sum;
    for (size_t block = 0; block < weights.size(); ++block) {
      const Activation block_dropout = {
          .dropout = dropout.dropout, .rng = dropout.rng.Child(block), .row_ids = dropout.row_ids};
      const at::Tensor term = Linear(SumAdjacencyPowers(input.Matmul(column_selectors_[block]),
                                                        forward_context, block_dropout),
                                     weights[block]);
      sum = block == 0 ? term : sum.add(term);
    }
    return sum;
  }

  double scale_;
  double input_dropout_;
  double dropout_;
  bool drops_propagated_;
  at::Tensor weight_;
  at::Tensor bias_;
  LinearLayer classifier_;
  mutable std::vector<at::Tensor> column_selectors_;
};

ResourceEstimate EstimateResources(const Settings& settings, const DataSize& size,
                                   const StepSize& /*step*/) {
  // The dense features, and their propagated copy for each of up to four passes of a step.
  const bool is_dense = ReadConfig<GrandMlpConfig>(settings).drops_propagated() &&
                        ReadConfig<ModelConfig>(settings).input_dropout > 0;
  return {.extra_floats = is_dense ? 5 * size.nodes * size.features : 0};
}

}  // namespace

ModelSpec GrandMlp() {
  ModelSpec spec = MakeFullBatchModelSpec(
      {.name = "grand_mlp",
       .summary = "GRAND's perceptron on features averaged over several hops (Feng et al., 2020)",
       .create = CreateModel<GrandMlpModel>,
       .model = {.layers = 4, .hidden = 32},
       .train = {.epochs = 1000},
       .options = DescribeOptions<GrandMlpConfig>(),
       .cost = 2});
  spec.description.by_dataset["cora"].insert(
      {{"layers", int64_t{8}}, {"input_dropout", 0.5}, {"feature_scale", 0.5}});
  spec.description.by_dataset["citeseer"].insert(
      {{"layers", int64_t{2}}, {"dropout", 0.2}, {"feature_scale", 0.5}});
  spec.description.tuning["layers"] = {int64_t{2}, int64_t{4}, int64_t{8}};
  spec.has_layer_hooks = false;
  spec.estimate_resources = EstimateResources;
  return spec;
}

}  // namespace augbench
