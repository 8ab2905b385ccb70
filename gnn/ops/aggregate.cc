#include "gnn/ops/aggregate.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/ones.h>

#include "gnn/kernels/sddmm.h"
#include "gnn/kernels/spmm.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/column_sums.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

at::Tensor LaunchSpmm(const kernels::CsrView& matrix, const at::Tensor& values, const at::Tensor& x,
                      const Epilogue& epilogue = {}) {
  TORCH_CHECK(x.size(0) == matrix.width && x.size(1) % values.size(1) == 0, "cannot multiply ",
              matrix.width, " columns and ", values.size(1), " heads by ", x.sizes());
  at::Tensor out = at::empty({matrix.height, x.size(1)}, x.options());
  Launch(out, kernels::Spmm{.matrix = matrix,
                            .values = GetDataPointer(values),
                            .heads = values.size(1),
                            .input = GetDataPointer(x),
                            .width = x.size(1),
                            .addend = GetDataPointer(epilogue.addend),
                            .bias = GetDataPointer(epilogue.bias),
                            .activation = epilogue.activation.ToKernelArguments(),
                            .out = GetDataPointer(out)});
  return out;
}

at::Tensor MultiplyTransposed(const SparseMatrix& matrix, const at::Tensor& x) {
  return LaunchSpmm(matrix.pattern().transposed().csr.view(), matrix.transposed_values(), x);
}

at::Tensor LaunchSddmm(const Pattern& pattern, const at::Tensor& left, const at::Tensor& right,
                       int64_t heads) {
  at::Tensor out = at::empty({pattern.view().entries, heads}, left.options());
  Launch(out, kernels::Sddmm{pattern.view(), GetDataPointer(left), GetDataPointer(right),
                             left.size(1), heads, GetDataPointer(out)});
  return out;
}

}  // namespace

at::Tensor Aggregate(const SparseMatrix& matrix, const at::Tensor& x, const Epilogue& epilogue) {
  at::Tensor out = LaunchSpmm(matrix.pattern().view(), matrix.values(), x, epilogue);
  if (!c10::GradMode::is_enabled()) return out;
  // Captures only what the backward pass reads, so that the rest is freed and reused while in
  // cache.
  const auto backward = [matrix, activation = epilogue.activation,
                         result = epilogue.activation.is_identity() ? at::Tensor() : out.detach(),
                         input = NeedsGradient(matrix.values()) ? x : at::Tensor(),
                         needs_x_gradient = NeedsGradient(x),
                         needs_addend_gradient = NeedsGradient(epilogue.addend),
                         needs_bias_gradient = NeedsGradient(epilogue.bias)](at::Tensor incoming) {
    const at::Tensor gradient = ComputeActivationGradient(std::move(incoming), result, activation);
    std::vector<at::Tensor> gradients(4);
    if (input.defined())
      gradients[0] = LaunchSddmm(matrix.pattern(), gradient, input, matrix.values().size(1));
    if (needs_x_gradient) gradients[1] = MultiplyTransposed(matrix, gradient);
    if (needs_addend_gradient) gradients[2] = gradient;
    if (needs_bias_gradient) gradients[3] = SumColumns(gradient);
    return gradients;
  };
  return AttachBackward(out, {matrix.values(), x, epilogue.addend, epilogue.bias}, backward);
}

at::Tensor ComputeSddmm(const std::shared_ptr<const Pattern>& pattern, const at::Tensor& x) {
  return AttachBackward(
      LaunchSddmm(*pattern, x, x, 1), {x}, [pattern, x](const at::Tensor& gradient) {
        return std::vector{LaunchSpmm(pattern->view(), gradient, x,
                                      {.addend = MultiplyTransposed({pattern, gradient}, x)})};
      });
}

at::Tensor SumByColumn(const Pattern& pattern, const at::Tensor& values) {
  kernels::CsrView selector = pattern.transposed().csr.view();
  selector.columns = GetDataPointer<int32_t>(pattern.transposed().origin);
  selector.width = selector.entries;
  return LaunchSpmm(selector, at::ones({selector.entries, 1}, values.options()), values);
}

}  // namespace augbench
