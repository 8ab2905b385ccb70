#include "gnn/train/optimizer.h"

#include <cmath>

#include "gnn/ops/autograd.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(OptimizerTest, ListKernelTargets());

at::Tensor ComputeTestLoss(const Tensors& weights) {
  at::Tensor loss = weights[0].sum().square().mul(1e-3);
  for (const at::Tensor& weight : weights) loss = loss.add(weight.sub(2).square().sum());
  return loss;
}

// The optimizer state of one tensor, under the published update rules.
struct ReferenceState {
  at::Tensor ComputeUpdate(UpdateRule rule, const at::Tensor& gradient, int step) {
    const double beta2 = rule == UpdateRule::kRmsProp ? 0.99 : 0.999;
    mean = gradient.mul(0.1).add(mean, 0.9);
    square = gradient.square().mul(1 - beta2).add(square, beta2);
    if (rule == UpdateRule::kRmsProp) return gradient.div(square.sqrt().add(1e-8));
    const at::Tensor direction =
        rule == UpdateRule::kNadam ? gradient.mul(0.1).add(mean, 0.9) : mean;
    return direction.div(1 - std::pow(0.9, step))
        .div(square.div(1 - std::pow(beta2, step)).sqrt().add(1e-8));
  }

  at::Tensor mean = Randn({1}).zero_();
  at::Tensor square = mean;
};

TEST_P(OptimizerTest, FollowsThePublishedRules) {
  constexpr size_t kDecaying = 10;
  for (const UpdateRule rule : {UpdateRule::kAdam, UpdateRule::kNadam, UpdateRule::kRmsProp}) {
    Parameters parameters(RandomKey(0));
    // More tensors than one launch takes, and one of several blocks.
    for (int64_t size = 1; size < 20; ++size) {
      parameters.AddUniform({size * size * size, 3}, 1);
      if (size == kDecaying) parameters.StopDecay();
    }
    parameters.MoveTo(device());
    const at::Tensor steps = CopyToDevice<int32_t>({0}, device());
    Optimizer optimizer(parameters, {rule, 0.01, 0.7}, steps);

    const Tensors reference = CopyToDouble(parameters.tensors());
    std::vector<ReferenceState> states(reference.size());
    for (int step = 1; step <= 5; ++step, steps.add_(1)) {
      optimizer.Step(ComputeTestLoss(parameters.tensors()));
      const Tensors gradients = ComputeGradients(ComputeTestLoss(reference), reference);
      for (size_t i = 0; i < reference.size(); ++i) {
        const at::Tensor gradient =
            gradients[i].add(reference[i].detach(), i < kDecaying ? 0.7 : 0);
        reference[i].detach().sub_(states[i].ComputeUpdate(rule, gradient, step), 0.01);
        EXPECT_TRUE(IsClose(parameters.tensors()[i], reference[i]))
            << "step " << step << ", tensor " << i;
      }
    }
  }
}

// The update rules are scale-invariant, so the gradient is compared with a known weight decay.
TEST_P(OptimizerTest, ClipsTheGradientBeforeAddingWeightDecay) {
  const auto rises = [](double clip_norm, double clip_value) {
    Parameters parameters(RandomKey(0));
    const Tensors weights = {parameters.AddOnes(1), parameters.AddOnes(1)};
    parameters.MoveTo(device());
    Optimizer(parameters, {UpdateRule::kAdam, 0.1, 1, clip_norm, clip_value},
              CopyToDevice<int32_t>({0}, device()))
        .Step(weights[0].mul(-3).sub(weights[1], 4).sum());
    return std::pair(weights[0].item<float>() > 1, weights[1].item<float>() > 1);
  };
  EXPECT_EQ(rises(0, 0), std::pair(true, true));
  EXPECT_EQ(rises(1.5, 0), std::pair(false, true));
  EXPECT_EQ(rises(0, 0.9), std::pair(false, false));
}

TEST_P(OptimizerTest, DoesNotDecayParametersWithoutGradient) {
  Parameters parameters(RandomKey(0));
  const Tensors weights = {parameters.AddUniform({3}, 1), parameters.AddUniform({3}, 1)};
  parameters.MoveTo(device());
  const Tensors before = CopyToDouble(weights);
  Optimizer(parameters, {.learning_rate = 0.1, .weight_decay = 1},
            CopyToDevice<int32_t>({0}, device()))
      .Step(weights[0].sum());
  EXPECT_FALSE(IsClose(weights[0], before[0]));
  EXPECT_TRUE(IsClose(weights[1], before[1]));
}

}  // namespace

}  // namespace augbench
