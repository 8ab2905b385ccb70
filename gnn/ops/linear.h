#ifndef GNN_OPS_LINEAR_H_
#define GNN_OPS_LINEAR_H_

#include <ATen/core/Tensor.h>

namespace augbench {

// The matrix product x * weight.
at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight);

// Overwrites `out` with x * weight, without autograd.
void LinearInto(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& out);

}  // namespace augbench

#endif  // GNN_OPS_LINEAR_H_
