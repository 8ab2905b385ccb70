#include "gnn/models/lgcn.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>

#include <cmath>

#include "gnn/models/model_specs.h"
#include "gnn/nn/model.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/linear.h"
#include "gnn/ops/top_neighbors.h"

namespace augbench {

namespace {

constexpr int64_t kNewChannels = 8;
constexpr int64_t kSequence = kTopNeighborCount + 1;
constexpr int64_t kKernel = kSequence / 2 + 1;  // two convolutions leave one position

// Unlike in GCN, the bias is added before aggregation. ProjectFeatures is thus not linear, which is
// one reason why the model supports few methods.
class AffineLayer : public Layer {
 public:
  AffineLayer(int64_t inputs, int64_t outputs, Parameters& parameters)
      : weight_(parameters.AddGlorot(inputs, outputs)), bias_(parameters.AddZeros(outputs)) {}

  Projections ProjectFeatures(const Features& input) const override {
    return {input.Matmul(weight_).add(bias_)};
  }

  at::Tensor PropagateMessages(const Projections& projections, const LayerGraph& layer_graph,
                               const Activation& activation) const override {
    return Aggregate(layer_graph.masked_graph.GetNormalizedAdjacency(layer_graph.block,
                                                                     Normalization::kSymmetric),
                     projections[0], {.activation = activation});
  }

 private:
  at::Tensor weight_;
  at::Tensor bias_;
};

class LgcnBlock {
 public:
  LgcnBlock(int64_t channels, Parameters& parameters)
      : middle_((channels + kNewChannels) / 2),
        first_(AddKernelWeights(channels, middle_, parameters)),
        bias_(parameters.AddZeros(middle_)),
        second_(AddKernelWeights(middle_, kNewChannels, parameters)),
        gain_(parameters.AddZeros(kNewChannels)),
        shift_(parameters.AddZeros(kNewChannels)) {}

  at::Tensor operator()(const at::Tensor& state, const LayerGraph& layer_graph,
                        double dropout) const {
    const at::Tensor largest = SelectTopNeighbors(layer_graph.masked_graph.GetNormalizedAdjacency(
                                                      layer_graph.block, Normalization::kSymmetric),
                                                  state);
    const at::Tensor sequence =
        ApplyDropout(at::cat({state, largest}, 1), dropout, layer_graph.rng.Child(0));
    const at::Tensor middle =
        Linear(sequence, BuildToeplitzMatrix(state.size(1))).add(bias_.repeat(kKernel));
    const at::Tensor added =
        Linear(ApplyDropout(middle, dropout, layer_graph.rng.Child(1)), second_);
    return at::cat({state, NormalizeColumns(added)}, 1);
  }

 private:
  static at::Tensor AddKernelWeights(int64_t inputs, int64_t outputs, Parameters& parameters) {
    const double glorot = std::sqrt(6.0 / static_cast<double>(kKernel * (inputs + outputs)));
    return parameters.AddUniform({kKernel * inputs, outputs}, glorot);
  }

  // Stacks the first kernel at each of its positions, so that the convolution is one product.
  at::Tensor BuildToeplitzMatrix(int64_t channels) const {
    std::vector<at::Tensor> positions(kKernel);
    for (int64_t shift = 0; shift < kKernel; ++shift) {
      positions[shift] =
          at::constant_pad_nd(first_, {0, 0, shift * channels, (kKernel - 1 - shift) * channels});
    }
    return at::cat(positions, 1);
  }

  // Uses the batch statistics, in evaluation too.
  at::Tensor NormalizeColumns(const at::Tensor& x) const {
    const at::Tensor centered = x.sub(x.mean(0));
    return centered.mul(centered.square().mean(0).add(1e-3).rsqrt().mul(gain_.add(1))).add(shift_);
  }

  int64_t middle_;
  at::Tensor first_;
  at::Tensor bias_;
  at::Tensor second_;
  at::Tensor gain_;  // the scale minus 1
  at::Tensor shift_;
};

class LgcnModel : public Model {
 public:
  explicit LgcnModel(const ModelContext& context)
      : Model(context.config.layers, context.classes),
        input_dropout_(context.config.input_dropout),
        dropout_(context.config.dropout) {
    int64_t channels = context.config.hidden;
    input_ = std::make_unique<AffineLayer>(context.features, channels, context.parameters);
    context.EndLayer();
    for (; std::ssize(blocks_) + 2 < depth(); channels += kNewChannels)
      blocks_.emplace_back(channels, context.parameters);
    output_ = std::make_unique<AffineLayer>(channels, context.classes, context.parameters);
  }

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const override {
    at::Tensor state =
        forward_context.Convolve(*input_, 0, input, {.input_dropout = input_dropout_});
    int layer = 1;
    for (const LgcnBlock& lgcn_block : blocks_)
      state = lgcn_block(state, forward_context.GetLayerGraph(layer++), dropout_);
    return forward_context.Convolve(*output_, layer, HiddenFeatures(state),
                                    {.input_dropout = dropout_});
  }

  bool needs_all_nodes() const override { return true; }

 private:
  double input_dropout_;
  double dropout_;
  std::unique_ptr<Layer> input_;
  std::vector<LgcnBlock> blocks_;
  std::unique_ptr<Layer> output_;
};

ResourceEstimate EstimateResources(const Settings& settings, const DataSize& size,
                                   const StepSize& /*step*/) {
  // Each block holds several copies of a sequence of its input's channels.
  const auto config = ReadConfig<ModelConfig>(settings);
  const int64_t channels = config.hidden + kNewChannels * config.layers;
  return {.extra_floats =
              static_cast<double>(5 * kSequence * channels * (config.layers - 2)) * size.nodes};
}

}  // namespace

ModelSpec Lgcn() {
  ModelSpec spec = MakeFullBatchModelSpec(
      {.name = "lgcn",
       .summary = "Learnable graph convolutional network (Gao et al., 2018)",
       .create = CreateModel<LgcnModel>,
       .model = {.layers = 4, .hidden = 32, .dropout = 0.84, .input_dropout = 0.84},
       .train = {.epochs = 10000,
                 .optimizer = TrainConfig::Optimizer::kNadam,
                 .lr = 0.1,
                 .patience = 150},
       .cost = 35});
  GetOption(spec.description, "layers").min = 3;
  spec.description.tuning = {{"lr", {0.01, 0.03, 0.1}},
                             {"weight_decay", {5e-5, 5e-4}},
                             {"dropout", {0.3, 0.6, 0.84}},
                             {"input_dropout", {0.0, 0.5, 0.84}}};
  spec.has_layer_hooks = false;
  spec.estimate_resources = EstimateResources;
  return spec;
}

}  // namespace augbench
