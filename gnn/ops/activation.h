#ifndef GNN_OPS_ACTIVATION_H_
#define GNN_OPS_ACTIVATION_H_

#include <ATen/core/Tensor.h>

#include "gnn/kernels/activation.h"
#include "gnn/ops/device_rng.h"

namespace augbench {

using kernels::Nonlinearity;

// A nonlinearity followed by inverted dropout. Either may be disabled.
struct Activation {
  Nonlinearity nonlinearity = Nonlinearity::kNone;
  double dropout = 0;
  DeviceRng rng;
  at::Tensor row_ids;  // int32, by default 0, 1, ...; rows with the same id get the same mask

  bool drops() const { return dropout > 0 && !rng.is_disabled(); }
  bool is_identity() const { return nonlinearity == Nonlinearity::kNone && !drops(); }
  kernels::Activation ToKernelArguments() const;
};

// Returns the activation of x + bias; `bias` is optional. Here and below, a uniquely owned argument
// is overwritten; see IsUniquelyOwned.
at::Tensor Activate(at::Tensor x, const Activation& activation, const at::Tensor& bias = {});

// Applies only dropout, with row indices as the row ids.
inline at::Tensor ApplyDropout(at::Tensor x, double rate, const DeviceRng& rng) {
  return Activate(std::move(x), {.dropout = rate, .rng = rng});
}

// Returns the gradient of an activation's input, given its `result` and the `gradient` of that.
at::Tensor ComputeActivationGradient(at::Tensor gradient, const at::Tensor& result,
                                     const Activation& activation);

}  // namespace augbench

#endif  // GNN_OPS_ACTIVATION_H_
