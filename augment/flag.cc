#include "augment/flag.h"

#include <ATen/ops/empty.h>

#include "augment/perturbed_features.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/sampling.h"
#include "gnn/train/method.h"

namespace augbench {

namespace {

using GradientTarget = PerturbedFeatures::GradientTarget;

struct FlagConfig {
  double step_size = 1e-4;
  int64_t steps = 3;
  double unlabeled_factor = 2;

  void Bind(OptionBinder& binder) {
    binder.Bind("step_size", step_size, "alpha: each feature's change per step on a training node");
    binder.Bind("steps", steps, "M: the perturbations that an update averages over", 1, 100);
    binder.Bind("unlabelled_factor", unlabeled_factor,
                "how many times longer other nodes' steps are");
  }
};

// The nodes whose features the training loss depends on, in ascending order.
std::vector<int32_t> ListInputNodes(const Batch& batch) {
  std::vector<int32_t> nodes(batch.graph->node_count(), -1);
  for (const int32_t node : batch.blocks.front()->layout->edges.columns) nodes[node] = node;
  std::erase(nodes, -1);
  return nodes;
}

class FlagTrainingMethod : public Method {
 public:
  explicit FlagTrainingMethod(const MethodContext& context)
      : config_(ReadConfig<FlagConfig>(context.settings)),
        rows_(ListInputNodes(*context.full_batch), *context.full_batch->graph) {
    const Batch& batch = *context.full_batch;
    step_sizes_ = at::empty({batch.graph->node_count(), 1}, batch.graph->device())
                      .fill_(config_.step_size * config_.unlabeled_factor)
                      .index_fill_(0, batch.target_nodes().to(at::kLong), config_.step_size)
                      .index_select(0, rows_.nodes);
  }

  at::Tensor ComputeLoss(const Model& model, const Batch& batch, const DeviceRng& rng) override {
    const auto compute_loss = [&](const at::Tensor& perturbation, GradientTarget gradient_target,
                                  int64_t step) {
      return ComputeForwardLoss(
          model, PerturbedFeatures(*batch.features, perturbation, gradient_target, &rows_),
          ForwardContext(batch.blocks, *batch.masked_graph, rng.Child(step)), batch.targets);
    };
    at::Tensor perturbation =
        FillRandom(at::empty({step_sizes_.size(0), batch.feature_count}, step_sizes_.options()),
                   Distribution::kUniform, rng.Child("start"), 2)
            .sub_(1)
            .mul_(step_sizes_);
    at::Tensor total = compute_loss(perturbation, GradientTarget::kWeights, 0);
    for (int64_t step = 1; step < config_.steps; ++step) {
      const at::Tensor probe = perturbation.detach().requires_grad_();
      perturbation =
          ComputeGradients(compute_loss(probe, GradientTarget::kPerturbation, step - 1), {probe})[0]
              .sign_()
              .mul_(step_sizes_)
              .add_(perturbation);
      total = total.add(compute_loss(perturbation, GradientTarget::kWeights, step));
    }
    return total.div(config_.steps);
  }

 private:
  FlagConfig config_;
  PerturbedRows rows_;
  at::Tensor step_sizes_;  // per perturbed row
};

ResourceEstimate EstimateResources(const Settings& settings, const DataSize& size,
                                   const StepSize& /*step*/) {
  // A dense perturbation per step and a temporary one, each with a copy under input dropout.
  const auto steps = static_cast<double>(ReadConfig<FlagConfig>(settings).steps);
  const double copies = ReadConfig<ModelConfig>(settings).input_dropout > 0 ? 2 : 1;
  return {.pass_count = steps, .extra_floats = copies * (steps + 1) * size.nodes * size.features};
}

}  // namespace

MethodSpec FlagMethod() {
  return {
      .description = {.name = "flag",
                      .summary =
                          "Trains on a few adversarial steps in the features (Kong et al., 2022)",
                      .options = DescribeOptions<FlagConfig>(),
                      .cost = 100,
                      .tuning = {{"step_size", {1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 3e-2}}}},
      .create = CreateMethod<FlagTrainingMethod>,
      .neutral = {{"step_size", 0.0}},
      .needs_edges = false,
      .needs_layer_hooks = false,
      .estimate_resources = EstimateResources};
}

}  // namespace augbench
