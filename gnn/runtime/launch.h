#ifndef GNN_RUNTIME_LAUNCH_H_
#define GNN_RUNTIME_LAUNCH_H_

#include <ATen/core/Tensor.h>

#include "gnn/runtime/cuda.h"

namespace augbench {

// Runs a kernel of //gnn/kernels on the device that holds `result`.
template <class Kernel>
void Launch(const at::Tensor& result, const Kernel& kernel) {
#ifdef AUGBENCH_CUDA
  if (result.is_cuda()) return RunOnCuda(kernel, GetCurrentStream());
#endif
  TORCH_CHECK(result.is_cpu(), "no kernels for device ", result.device());
  RunOnCpu(kernel);
}

// Returns the data pointer of a contiguous tensor, or null if it is undefined.
template <class T = float>
T* GetDataPointer(const at::Tensor& tensor) {
  if (!tensor.defined()) return nullptr;
  TORCH_CHECK(tensor.is_contiguous(), "kernels need contiguous tensors");
  return tensor.data_ptr<T>();
}

}  // namespace augbench

#endif  // GNN_RUNTIME_LAUNCH_H_
