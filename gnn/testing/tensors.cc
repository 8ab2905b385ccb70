#include "gnn/testing/tensors.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/randperm.h>

#include "gnn/ops/autograd.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

at::Tensor Randn(at::IntArrayRef shape) { return at::randn(shape); }
at::Tensor Iota(int64_t count) { return at::arange(count, at::kInt); }
at::Tensor MakePermutation(int64_t count) { return at::randperm(count, at::kInt); }

DeviceRng MakeRngAtStep(int32_t step, c10::Device device) {
  return {RandomKey(7), CopyToDevice<int32_t>({step}, device)};
}

testing::AssertionResult IsClose(const at::Tensor& actual, const at::Tensor& expected,
                                 double tolerance) {
  if (actual.sizes() != expected.sizes()) {
    return testing::AssertionFailure()
           << c10::str("shape ", actual.sizes(), " is not ", expected.sizes());
  }
  if (actual.numel() == 0) return testing::AssertionSuccess();
  const at::Tensor expected_on_cpu = expected.detach().cpu().to(at::kDouble);
  const double error = actual.detach().cpu().sub(expected_on_cpu).abs().max().item<double>();
  const double largest = expected_on_cpu.abs().max().item<double>();
  // Where terms cancel exactly, as for a bias before normalization, float leaves rounding error.
  const double allowed = largest < 1e-12 ? tolerance : tolerance * (largest + 0.01);
  if (error <= allowed) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "max error " << error << " exceeds tolerance " << allowed;
}

void ExpectSameWithGradients(const at::Tensor& actual, const Tensors& inputs,
                             const at::Tensor& expected, const Tensors& expected_inputs,
                             double tolerance) {
  ASSERT_TRUE(IsClose(actual, expected, tolerance));
  const at::Tensor direction = Randn(actual.sizes());
  const Tensors actual_gradients =
      ComputeGradients(actual.mul(direction.to(actual.device())).sum(), inputs);
  const Tensors expected_gradients =
      ComputeGradients(expected.mul(direction.to(expected.device())).sum(), expected_inputs);
  for (size_t i = 0; i < inputs.size(); ++i) {
    const auto or_zero = [&](const at::Tensor& gradient) {
      return gradient.defined() ? gradient : inputs[i].mul(0);
    };
    EXPECT_TRUE(IsClose(or_zero(actual_gradients[i]), or_zero(expected_gradients[i]), tolerance))
        << "in the gradient of input " << i;
  }
}

void ExpectSameFunction(const TensorFunction& optimized, const TensorFunction& reference,
                        const Tensors& inputs, c10::Device device) {
  Tensors on_device;
  for (const at::Tensor& input : inputs)
    on_device.push_back(input.to(device).clone().requires_grad_());
  const Tensors copies = CopyToDouble(inputs);
  ExpectSameWithGradients(optimized(on_device), on_device, reference(copies), copies);
}

Tensors CopyToDouble(const Tensors& tensors) {
  Tensors copies;
  for (const at::Tensor& tensor : tensors)
    copies.push_back(tensor.detach().cpu().to(at::kDouble).requires_grad_());
  return copies;
}

}  // namespace augbench
