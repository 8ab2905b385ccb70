// The only interface to libtorch's autograd, whose headers take many seconds to compile.

#ifndef GNN_OPS_AUTOGRAD_H_
#define GNN_OPS_AUTOGRAD_H_

#include <ATen/core/Tensor.h>
#include <ATen/core/grad_mode.h>

#include <functional>
#include <vector>

namespace augbench {

// Maps the contiguous gradient of an output to one gradient per input, undefined where none is
// needed.
using Backward = std::function<std::vector<at::Tensor>(at::Tensor gradient)>;

// Whether `tensor` is defined and requires a gradient in the current grad mode.
bool NeedsGradient(const at::Tensor& tensor);

// Whether nothing else refers to the tensor's memory, so that a function that received it by value
// may overwrite it. That halves the memory traffic of an elementwise operation.
inline bool IsUniquelyOwned(const at::Tensor& tensor) {
  return tensor.use_count() == 1 && tensor.storage().use_count() == 1;
}

// Records that `output` was computed from `inputs`, if any of them needs a gradient, and returns
// it. `backward` may be called any number of times. To use the output it must capture
// `output.detach()`, or the two would form a reference cycle.
at::Tensor AttachBackward(at::Tensor output, const std::vector<at::Tensor>& inputs,
                          Backward backward);

// The gradient of a scalar with respect to each of `inputs`; undefined where it does not depend on
// one.
std::vector<at::Tensor> ComputeGradients(const at::Tensor& scalar,
                                         const std::vector<at::Tensor>& inputs);

}  // namespace augbench

#endif  // GNN_OPS_AUTOGRAD_H_
