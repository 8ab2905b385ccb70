#include "gnn/models/backbone.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "gnn/nn/linear_layer.h"
#include "gnn/nn/residual_layer.h"

namespace augbench {

namespace {

// Ignores RestrictToSrcNodes, because batch statistics read rows that a block does not.
class UnprunedFeatures : public Features {
 public:
  explicit UnprunedFeatures(const Features& features) : features_(features) {}

  at::Tensor Matmul(const at::Tensor& weight) const override { return features_.Matmul(weight); }
  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override {
    return features_.MatmulWithDropout(weight, rate, rng);
  }

 private:
  const Features& features_;
};

// A linear layer on the features, with `input_dropout` before it and `dropout` after it.
class InputProjection {
 public:
  InputProjection(const ModelContext& context, int64_t width)
      : config_(context.config),
        weight_(context.parameters.AddFanIn(context.features, {context.features, width})),
        bias_(context.parameters.AddFanIn(context.features, {width})) {
    context.EndLayer();
  }

  at::Tensor operator()(const Features& input, const ForwardContext& forward_context) const {
    const DeviceRng rng = forward_context.GetLayerGraph(0).rng.Child("input_projection");
    const bool drops_input = config_.input_dropout > 0 && forward_context.training();
    return Activate(
        drops_input ? input.MatmulWithDropout(weight_, config_.input_dropout, rng.Child("input"))
                    : input.Matmul(weight_),
        {.dropout = config_.dropout, .rng = rng.Child("dropout")}, bias_);
  }

 private:
  ModelConfig config_;
  at::Tensor weight_;
  at::Tensor bias_;
};

class BackboneModel : public Model {
 public:
  BackboneModel(std::optional<InputProjection> projection, LayerStack stack,
                std::optional<LinearLayer> classifier, int64_t logits, bool has_batch_norm)
      : Model(stack.size(), logits),
        projection_(std::move(projection)),
        stack_(std::move(stack)),
        classifier_(std::move(classifier)),
        has_batch_norm_(has_batch_norm) {}

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const override {
    const at::Tensor state = ForwardStack(input, forward_context);
    return classifier_.has_value() ? (*classifier_)(state) : state;
  }

  bool needs_all_nodes() const override { return has_batch_norm_; }

 private:
  at::Tensor ForwardStack(const Features& input, const ForwardContext& forward_context) const {
    if (projection_.has_value()) {
      return stack_.ForwardAllLayers(HiddenFeatures((*projection_)(input, forward_context)),
                                     forward_context);
    }
    if (has_batch_norm_) return stack_.ForwardAllLayers(UnprunedFeatures(input), forward_context);
    return stack_.ForwardAllLayers(input, forward_context);
  }

  std::optional<InputProjection> projection_;
  LayerStack stack_;
  std::optional<LinearLayer> classifier_;
  bool has_batch_norm_;
};

std::unique_ptr<Layer> MakeLayer(const BackboneConfig& config, LayerShape shape,
                                 ConvolutionFactory make_convolution, Parameters& parameters) {
  const Norm norm = shape.is_output_layer ? Norm::kNone : config.norm;
  std::unique_ptr<Convolution> convolution = make_convolution(shape, norm != Norm::kBatch);
  std::unique_ptr<Layer> layer;
  if (config.residual) {
    layer = std::make_unique<ResidualLayer>(std::move(convolution), shape.inputs, shape.outputs,
                                            parameters);
  } else {
    layer = std::move(convolution);
  }
  if (norm == Norm::kNone) return layer;
  return std::make_unique<NormalizedLayer>(std::move(layer), norm, shape.outputs, parameters);
}

}  // namespace

void BackboneConfig::Bind(OptionBinder& binder) {
  binder.BindEnum("norm", norm, "normalization in each hidden layer, before its activation",
                  {"none", "layer", "batch"});
  binder.Bind("residual", residual, "whether each layer adds a linear map of its input");
  binder.BindEnum("classifier", classifier,
                  "whether the last layer or an added linear one gives the logits",
                  {"none", "linear"});
  binder.Bind("input_projection", input_projection,
              "whether a linear layer with dropout precedes the first graph layer");
}

std::vector<Option> AppendBackboneOptions(std::vector<Option> options) {
  for (Option& option : DescribeOptions<BackboneConfig>()) {
    option.implicit_value = option.default_value;
    options.push_back(std::move(option));
  }
  return options;
}

std::unique_ptr<Model> BuildBackbone(const ModelContext& context, int64_t width, int64_t logits,
                                     ConvolutionFactory make_convolution,
                                     Nonlinearity nonlinearity) {
  const auto config = ReadConfig<BackboneConfig>(context.settings);
  const bool has_classifier = config.classifier == BackboneConfig::Classifier::kLinear;
  std::optional<InputProjection> projection;
  ModelContext stack_context = context;
  if (config.input_projection) {
    projection.emplace(context, width);
    stack_context.features = width;
    stack_context.config.input_dropout = 0;
  }
  LayerStack stack(
      stack_context, width, has_classifier ? 0 : logits,
      [&](LayerShape shape) {
        return MakeLayer(config, shape, make_convolution, context.parameters);
      },
      nonlinearity);
  std::optional<LinearLayer> classifier;
  if (has_classifier) classifier.emplace(width, logits, context.parameters);
  const bool has_batch_norm = config.norm == Norm::kBatch && (has_classifier || stack.size() > 1);
  return std::make_unique<BackboneModel>(std::move(projection), std::move(stack),
                                         std::move(classifier), logits, has_batch_norm);
}

ResourceEstimate EstimateBackboneResources(const Settings& settings, const DataSize& size,
                                           double width_factor, double weights_per_layer) {
  // In the operations of EstimateRunSeconds, per epoch.
  constexpr double kOperationsPerWeight = 0.75;
  constexpr double kOperationsPerNormalizedElement = 30;
  constexpr double kOperationsPerFeatureEntry = 0.5;
  // The weights, their gradient, Adam's two moments and the best epoch's copy.
  constexpr double kFloatsPerWeight = 5;

  const auto config = ReadConfig<BackboneConfig>(settings);
  const auto model = ReadConfig<ModelConfig>(settings);
  const double width = width_factor * static_cast<double>(model.hidden);
  const auto layers = static_cast<double>(model.layers);
  const double hidden_layers =
      config.classifier == BackboneConfig::Classifier::kNone ? layers - 1 : layers;
  const double residuals = config.residual ? 1 : 0;
  // The number of width x width matrices.
  const double matrices =
      (weights_per_layer + residuals) *
      std::max(config.input_projection ? hidden_layers : hidden_layers - 1, 0.0);
  const double added_matrices = matrices - weights_per_layer * std::max(layers - 2, 0.0);
  const double added_feature_products = config.input_projection ? 0 : residuals;
  const double norms = config.norm == Norm::kNone ? 0 : hidden_layers;
  // A norm keeps its input for the backward pass, which nearly doubles a layer's activations.
  return {.width_factor = width_factor,
          .pass_count = 1 + (norms + 2 * residuals) / (5 + 1.3 * layers),
          .extra_floats = kFloatsPerWeight * matrices * width * width,
          .extra_row_operations = width * (kOperationsPerWeight * added_matrices * width +
                                           kOperationsPerNormalizedElement * norms +
                                           kOperationsPerFeatureEntry * added_feature_products *
                                               size.feature_entries / std::max(size.nodes, 1.0))};
}

}  // namespace augbench
