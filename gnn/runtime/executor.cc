#include "gnn/runtime/executor.h"

#include <ATen/Parallel.h>
#include <c10/core/AutogradState.h>
#include <c10/util/Exception.h>

#include <new>

#include "absl/strings/match.h"
#include "gnn/runtime/cpu_allocator.h"

namespace augbench {

namespace {

absl::Status RunCatchingExceptions(absl::FunctionRef<void()> work) {
  std::string cause;
  try {
    work();
    return absl::OkStatus();
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("out of memory");
  } catch (const c10::Error& error) {
    cause = error.what_without_backtrace();
  } catch (const std::exception& error) {
    cause = error.what();
  }
  // Only the message distinguishes out of memory from other driver and cuBLAS errors.
  if (absl::StrContains(cause, "out of memory") || absl::StrContains(cause, "ALLOC_FAILED")) {
    return absl::ResourceExhaustedError("out of GPU memory");
  }
  return absl::InternalError(cause);
}

}  // namespace

Executor::Executor(c10::Device device) : device_(device) {
  static std::once_flag once;
  std::call_once(once, [] {
    // libtorch's own reductions would vary with the number of threads.
    at::set_num_threads(1);
    InstallCpuAllocator();
  });
}

absl::Status Executor::Run(absl::FunctionRef<void()> work) {
  at::init_num_threads();
  // Otherwise one thread would run the backward passes of every run on a GPU.
  c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
  return device_.is_cuda() ? RunOnGpu(work) : RunCatchingExceptions(work);
}

absl::Status Executor::RunOnGpu(absl::FunctionRef<void()> work) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<CudaStreamContext> stream_context =
      std::move(idle_contexts_[std::this_thread::get_id()]);
  lock.unlock();
  absl::Status status = RunCatchingExceptions([&] {
    if (stream_context == nullptr)
      stream_context = CudaStreamContext::Create(device_.index(), /*graphs=*/true);
    stream_context->Run(work);
  });
  lock.lock();
  if (status.ok()) idle_contexts_[std::this_thread::get_id()] = std::move(stream_context);
  if (!absl::IsResourceExhausted(status)) return status;

  // Retry without cached memory and CUDA graph pools, so that they cannot cause the failure.
  idle_contexts_.clear();
  lock.unlock();
  stream_context.reset();
  return RunCatchingExceptions([&] {
    ReleaseGpuMemory();
    CudaStreamContext::Create(device_.index(), /*graphs=*/false)->Run(work);
  });
}

}  // namespace augbench
