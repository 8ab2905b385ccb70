#ifndef GNN_RUNTIME_CUDA_GRAPH_RUNNER_H_
#define GNN_RUNTIME_CUDA_GRAPH_RUNNER_H_

#include <c10/core/Device.h>

#include <functional>

#include "absl/functional/function_ref.h"

namespace augbench {

// Runs the same device work repeatedly. On a GPU the second call is captured in a CUDA graph that
// all later calls replay, since training on small graphs is otherwise bound by launch overhead.
//
// From the second call on, `work` must therefore queue the same operations on the same tensors,
// must not read from the device, and must write its results to preexisting tensors. Any value that
// changes between calls must be stored in a tensor.
class CudaGraphRunner {
 public:
  explicit CudaGraphRunner(c10::Device device) : on_gpu_(device.is_cuda()) {}

  void operator()(absl::FunctionRef<void()> work);

 private:
  bool on_gpu_;
  bool is_warmed_up_ = false;
  std::function<void()> graph_;
};

}  // namespace augbench

#endif  // GNN_RUNTIME_CUDA_GRAPH_RUNNER_H_
