#include "gnn/ops/activation.h"

#include <ATen/ops/empty.h>

#include "gnn/ops/autograd.h"
#include "gnn/ops/column_sums.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

// `x` is the caller's own copy.
at::Tensor LaunchActivation(const at::Tensor& x, const at::Tensor& activated,
                            const Activation& activation, const at::Tensor& bias = {}) {
  TORCH_CHECK(!activation.row_ids.defined() || activation.row_ids.numel() >= x.size(0),
              "row_ids needs an id for each of ", x.size(0), " rows");
  at::Tensor out = IsUniquelyOwned(x) ? x.tensor_data() : at::empty(x.sizes(), x.options());
  Launch(out, kernels::Activate{.input = GetDataPointer(x),
                                .rows = x.size(0),
                                .width = x.size(1),
                                .activation = activation.ToKernelArguments(),
                                .activated = GetDataPointer(activated),
                                .bias = GetDataPointer(bias),
                                .out = GetDataPointer(out)});
  return out;
}

}  // namespace

kernels::Activation Activation::ToKernelArguments() const {
  if (!drops()) return {nonlinearity};
  return {nonlinearity, static_cast<float>(dropout), rng.step_key(),
          GetDataPointer<int32_t>(row_ids)};
}

at::Tensor Activate(at::Tensor x, const Activation& activation, const at::Tensor& bias) {
  if (activation.is_identity() && !bias.defined()) return x;
  at::Tensor out = LaunchActivation(x, {}, activation, bias);
  if (!c10::GradMode::is_enabled()) return out;
  const auto backward = [result = activation.is_identity() ? at::Tensor() : out.detach(),
                         activation,
                         needs_bias_gradient = NeedsGradient(bias)](at::Tensor incoming) {
    const at::Tensor gradient = ComputeActivationGradient(std::move(incoming), result, activation);
    return std::vector{gradient, needs_bias_gradient ? SumColumns(gradient) : at::Tensor()};
  };
  return AttachBackward(out, {x, bias}, backward);
}

at::Tensor ComputeActivationGradient(at::Tensor gradient, const at::Tensor& result,
                                     const Activation& activation) {
  return activation.is_identity() ? gradient : LaunchActivation(gradient, result, activation);
}

}  // namespace augbench
