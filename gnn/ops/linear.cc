#include "gnn/ops/linear.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/mm.h>
#include <ATen/ops/sum.h>

#include "gnn/kernels/gemm.h"
#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

// The minimum multiply-adds for a GPU to use cuBLAS. Smaller products are bound by launch overhead.
constexpr int64_t kCublasWork = int64_t{1} << 25;

kernels::StridedMatrix ToStridedMatrix(const at::Tensor& x) {
  return {x.const_data_ptr<float>(), x.stride(0), x.stride(1)};
}

// The inner dimension is sliced when the result is too small to keep the device busy. The length
// depends on the shape alone, which fixes the order of the sum.
int64_t ChooseSliceLength(const at::Tensor& left) {
  const int64_t inner = left.size(1);
  if (inner <= left.size(0)) return inner;
  return left.is_cuda() ? std::max<int64_t>(64, kernels::CeilDiv(inner, 256))
                        : std::max<int64_t>(1024, kernels::CeilDiv(inner, 16));
}

void MultiplyInto(const at::Tensor& left, const at::Tensor& right, at::Tensor out) {
  TORCH_CHECK(left.size(1) == right.size(0) && left.size(1) > 0, "cannot multiply ", left.sizes(),
              " by ", right.sizes());
  if (left.is_cuda() && left.numel() * right.size(1) >= kCublasWork) {
    at::mm_out(out, left, right);
    return;
  }
  const int64_t slice = ChooseSliceLength(left);
  const int64_t slices = kernels::CeilDiv(left.size(1), slice);
  const at::Tensor parts =
      slices == 1 ? out : at::empty({slices, out.size(0), out.size(1)}, out.options());
  Launch(out, kernels::Gemm{.left = ToStridedMatrix(left),
                            .right = ToStridedMatrix(right),
                            .rows = left.size(0),
                            .inner = left.size(1),
                            .columns = right.size(1),
                            .slice = slice,
                            .out = GetDataPointer(parts)});
  if (slices > 1) at::sum_out(out, parts, 0);
}

at::Tensor MultiplyMatrices(const at::Tensor& left, const at::Tensor& right) {
  const at::NoGradGuard no_grad;
  at::Tensor out = at::empty({left.size(0), right.size(1)}, left.options());
  MultiplyInto(left, right, out);
  return out;
}

// The CPU kernel vectorizes along the result's rows, so those should be the longer dimension.
at::Tensor ComputeWeightGradient(const at::Tensor& x, const at::Tensor& gradient) {
  const bool is_tall = x.is_cpu() && gradient.size(1) < std::min<int64_t>(x.size(1), 32);
  return is_tall ? MultiplyMatrices(gradient.t(), x).t().contiguous()
                 : MultiplyMatrices(x.t(), gradient);
}

}  // namespace

at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight) {
  return AttachBackward(
      MultiplyMatrices(x, weight), {x, weight}, [x, weight](const at::Tensor& gradient) {
        return std::vector{
            x.requires_grad() ? MultiplyMatrices(gradient, weight.t()) : at::Tensor(),
            weight.requires_grad() ? ComputeWeightGradient(x, gradient) : at::Tensor()};
      });
}

void LinearInto(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& out) {
  const at::NoGradGuard no_grad;
  MultiplyInto(x, weight, out);
}

}  // namespace augbench
