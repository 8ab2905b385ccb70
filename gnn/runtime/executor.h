#ifndef GNN_RUNTIME_EXECUTOR_H_
#define GNN_RUNTIME_EXECUTOR_H_

#include <c10/core/Device.h>

#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "gnn/runtime/cuda.h"

namespace augbench {

// Runs libtorch code on a device deterministically, and concurrently with other threads without
// blocking on them. Thread-safe.
class Executor {
 public:
  // A GPU has at most this many hardware queues.
  static constexpr int kMaxGpuCallers = 32;

  explicit Executor(c10::Device device);

  c10::Device device() const { return device_; }

  // Calls `work` on this thread. An exception becomes an error status, ResourceExhausted for out of
  // memory. On a GPU, `work` is first retried once with minimal memory, so it must be safe to
  // rerun.
  absl::Status Run(absl::FunctionRef<void()> work);

 private:
  absl::Status RunOnGpu(absl::FunctionRef<void()> work);

  c10::Device device_;
  std::mutex mutex_;
  // Keyed by thread, because cuBLAS allocates a workspace for every (thread, stream) pair.
  std::map<std::thread::id, std::unique_ptr<CudaStreamContext>> idle_contexts_;
};

}  // namespace augbench

#endif  // GNN_RUNTIME_EXECUTOR_H_
