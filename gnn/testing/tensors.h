// Making and comparing tensors in tests.

#ifndef GNN_TESTING_TENSORS_H_
#define GNN_TESTING_TENSORS_H_

#include <ATen/core/Tensor.h>

#include <functional>
#include <vector>

#include "gnn/ops/device_rng.h"
#include "gtest/gtest.h"

namespace augbench {

using Tensors = std::vector<at::Tensor>;
using TensorFunction = std::function<at::Tensor(const Tensors&)>;

// Standard normal, on the CPU.
at::Tensor Randn(at::IntArrayRef shape);

// 0 to count - 1, in order or shuffled, as int32 on the CPU.
at::Tensor Iota(int64_t count);
at::Tensor MakePermutation(int64_t count);

DeviceRng MakeRngAtStep(int32_t step, c10::Device device);

// Whether every absolute error is within `tolerance` times the largest expected magnitude.
testing::AssertionResult IsClose(const at::Tensor& actual, const at::Tensor& expected,
                                 double tolerance = 2e-5);

// Expects equal values, and equal gradients with respect to `inputs` under a random output
// gradient.
void ExpectSameWithGradients(const at::Tensor& actual, const Tensors& inputs,
                             const at::Tensor& expected, const Tensors& expected_inputs,
                             double tolerance = 2e-5);

// Compares `optimized`, in float on `device`, with `reference`, in double on the CPU.
void ExpectSameFunction(const TensorFunction& optimized, const TensorFunction& reference,
                        const Tensors& inputs, c10::Device device);

// Returns CPU copies in double that require gradients.
Tensors CopyToDouble(const Tensors& tensors);

}  // namespace augbench

#endif  // GNN_TESTING_TENSORS_H_
