#include "gnn/train/optimizer.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/zeros_like.h>

#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

// Returns the factor, at most 1, that scales the global L2 norm of `gradients` to within `limit`.
at::Tensor ComputeClippingFactor(const std::vector<at::Tensor>& gradients, double limit) {
  std::vector<at::Tensor> parts;
  for (const at::Tensor& gradient : gradients) {
    if (gradient.defined()) parts.push_back(gradient.view(-1));
  }
  const at::Tensor all = at::cat(parts);
  return all.dot(all).rsqrt_().mul_(limit).clamp_max_(1);
}

}  // namespace

Optimizer::Optimizer(const Parameters& parameters, OptimizerSettings settings,
                     at::Tensor steps_taken)
    : parameters_(parameters),
      settings_(settings),
      steps_taken_(std::move(steps_taken)),
      means_(at::zeros_like(parameters.flat())),
      squares_(at::zeros_like(parameters.flat())) {}

void Optimizer::Step(const at::Tensor& loss) {
  const std::vector<at::Tensor>& tensors = parameters_.tensors();
  std::vector<at::Tensor> gradients = ComputeGradients(loss, tensors);
  for (at::Tensor& gradient : gradients) {
    if (settings_.clip_value > 0 && gradient.defined())
      gradient = gradient.clamp(-settings_.clip_value, settings_.clip_value);
  }
  const at::Tensor factor = settings_.clip_norm > 0
                                ? ComputeClippingFactor(gradients, settings_.clip_norm)
                                : at::Tensor();
  kernels::OptimizerStep step = {.rule = settings_.rule,
                                 .weights = GetDataPointer(parameters_.flat()),
                                 .means = GetDataPointer(means_),
                                 .squares = GetDataPointer(squares_),
                                 .steps_taken = GetDataPointer<int32_t>(steps_taken_),
                                 .learning_rate = static_cast<float>(settings_.learning_rate),
                                 .gradient_scale = GetDataPointer(factor)};
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (gradients[i].defined()) {
      step.segments[step.segment_count++] = {
          GetDataPointer(gradients[i]), tensors[i].storage_offset(), tensors[i].numel(),
          parameters_.decays(i) ? static_cast<float>(settings_.weight_decay) : 0};
    }
    if (step.segment_count == kernels::OptimizerStep::kMaxSegments || i + 1 == tensors.size()) {
      Launch(means_, step);
      step.segment_count = 0;
    }
  }
  parameters_.MarkChanged();
}

}  // namespace augbench
