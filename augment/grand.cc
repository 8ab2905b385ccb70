#include "augment/grand.h"

#include <ATen/ops/stack.h>

#include "augment/masked_features.h"
#include "gnn/train/method.h"

namespace augbench {

namespace {

struct GrandConfig {
  double drop_rate = 0.5;
  int64_t samples = 2;
  double consistency_weight = 1;
  double temperature = 0.5;

  void Bind(OptionBinder& binder) {
    binder.Bind("drop_rate", drop_rate, "probability that a node's features are zeroed", 0, 0.999);
    binder.Bind("samples", samples, "S: samples per step", 1, 64);
    binder.Bind("consistency_weight", consistency_weight,
                "lambda: the weight of the consistency loss");
    binder.Bind("temperature", temperature, "sharpens the mean prediction", 1e-3, 1e3);
  }
};

class GrandMethod : public Method {
 public:
  explicit GrandMethod(const MethodContext& context)
      : config_(ReadConfig<GrandConfig>(context.settings)) {}

  at::Tensor ComputeLoss(const Model& model, const Batch& batch, const DeviceRng& rng) override {
    const BlockList blocks = batch.GetFullBlocks();
    std::vector<at::Tensor> losses;
    std::vector<at::Tensor> predictions;
    for (int64_t sample = 0; sample < config_.samples; ++sample) {
      const DeviceRng sample_rng = rng.Child(sample);
      const MaskedFeatures features(batch, MaskedFeatures::Axis::kRows, config_.drop_rate,
                                    sample_rng.Child("thinning"));
      const at::Tensor logits =
          model.Forward(features, ForwardContext(blocks, *batch.masked_graph, sample_rng));
      losses.push_back(ComputeTargetNodeLoss(batch, logits));
      // With nodes innermost, ATen's loops are long enough to be vectorized.
      predictions.push_back(logits.t());
    }
    const at::Tensor p = at::stack(predictions).softmax(1);
    const at::Tensor sharpened =
        p.detach().mean(0).clamp_min_(1e-30).log_().div_(config_.temperature).softmax(0);
    const at::Tensor residuals = p.sub(sharpened);
    return at::stack(losses).mean().add(residuals.mul(residuals).sum(1).mean(),
                                        config_.consistency_weight);
  }

 private:
  GrandConfig config_;
};

ResourceEstimate EstimateResources(const Settings& settings, const DataSize& /*size*/,
                                   const StepSize& /*step*/) {
  return {.pass_count = static_cast<double>(ReadConfig<GrandConfig>(settings).samples)};
}

}  // namespace

MethodSpec Grand() {
  return {.description = {.name = "grand",
                          .summary =
                              "Consistency among several samples of DropNode (Feng et al., 2020)",
                          .options = DescribeOptions<GrandConfig>(),
                          .by_dataset = {{"cora", {{"samples", int64_t{4}}}},
                                         {"citeseer",
                                          {{"consistency_weight", 0.7}, {"temperature", 0.3}}}},
                          .cost = 5,
                          .tuning = {{"drop_rate", {0.1, 0.3, 0.5}},
                                     {"consistency_weight", {0.1, 0.3, 0.7, 1.0}},
                                     {"temperature", {0.2, 0.5, 1.0}}}},
          .create = CreateMethod<GrandMethod>,
          .neutral = {{"drop_rate", 0.0}, {"consistency_weight", 0.0}},
          .needs_layer_hooks = false,
          .estimate_resources = EstimateResources};
}

}  // namespace augbench
