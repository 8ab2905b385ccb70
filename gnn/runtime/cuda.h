// The subset of the CUDA runtime that training needs. cuda.cc implements it under --config=cuda,
// and no_cuda.cc otherwise; there ListGpuNames fails, and nothing else may be called.

#ifndef GNN_RUNTIME_CUDA_H_
#define GNN_RUNTIME_CUDA_H_

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "gnn/kernels/kernel.h"

namespace augbench {

// Returns the names of the visible GPUs in index order, or an error if none is usable.
absl::StatusOr<std::vector<std::string>> ListGpuNames();

// A CUDA stream and the memory pool of the graphs captured on it. Work in different contexts
// overlaps on the GPU.
class CudaStreamContext {
 public:
  // If `graphs` is false the context captures nothing, and so needs half the memory.
  static std::unique_ptr<CudaStreamContext> Create(int gpu, bool graphs);
  virtual ~CudaStreamContext() = default;

  // Calls `work` with this context current on the thread, and then synchronizes the stream.
  virtual void Run(absl::FunctionRef<void()> work) = 0;
};

// Returns cached memory to the driver, including that of destroyed contexts.
void ReleaseGpuMemory();

// These act on the thread's current stream context.
kernels::CudaStream GetCurrentStream();
void WaitForStream();
void CopyOnStream(void* to, const void* from, size_t bytes);
// Captures what `work` queues without running it, and returns a function that replays it. In a
// context without graphs, returns an empty function and does not call `work`.
std::function<void()> CaptureGraph(absl::FunctionRef<void()> work);

}  // namespace augbench

#endif  // GNN_RUNTIME_CUDA_H_
