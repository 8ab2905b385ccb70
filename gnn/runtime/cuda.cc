#include "gnn/runtime/cuda.h"

#include <ATen/Context.h>
#include <ATen/cuda/MemPool.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <cuda_runtime_api.h>

#include <map>
#include <mutex>
#include <shared_mutex>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"

namespace augbench {

namespace {

namespace allocator = c10::cuda::CUDACachingAllocator;

// Locked in shared mode during every capture: freeing memory synchronizes the device, which would
// invalidate the capture.
std::shared_mutex capture_mutex;

// Assigns each stream to one context at a time, which libtorch's own pool does not guarantee.
// Streams are reused and never destroyed, because libtorch keeps memory and cuBLAS workspaces per
// stream.
class StreamPool {
 public:
  c10::cuda::CUDAStream AcquireStream(c10::DeviceIndex gpu) {
    const std::scoped_lock lock(mutex_);
    if (auto idle = idle_.extract(gpu)) return idle.mapped();
    const c10::cuda::CUDAGuard guard(gpu);
    cudaStream_t stream = nullptr;
    C10_CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return c10::cuda::getStreamFromExternal(stream, gpu);
  }

  void ReleaseStream(c10::cuda::CUDAStream stream) {
    const std::scoped_lock lock(mutex_);
    idle_.emplace(stream.device_index(), stream);
  }

 private:
  std::mutex mutex_;
  std::multimap<c10::DeviceIndex, c10::cuda::CUDAStream> idle_;
};

StreamPool streams;

// at::cuda::CUDAGraph is not used: it ties every graph to libtorch's process-wide generator, which
// we never use, and on which concurrent captures would race.
class StreamContextImpl : public CudaStreamContext {
 public:
  StreamContextImpl(int gpu, bool graphs)
      : stream_(streams.AcquireStream(static_cast<c10::DeviceIndex>(gpu))), graphs_(graphs) {
    allocator::createOrIncrefPool(stream_.device_index(), pool_);
  }

  ~StreamContextImpl() override {
    // A failed run may have left queued work, and an error that the thread's next run would see.
    cudaStreamSynchronize(stream_.stream());
    cudaGetLastError();
    allocator::releasePool(stream_.device_index(), pool_);
    streams.ReleaseStream(stream_);
  }

  void Run(absl::FunctionRef<void()> work) override {
    const c10::cuda::CUDAStreamGuard guard(stream_);
    current = this;
    const absl::Cleanup reset_current = [] { current = nullptr; };
    work();
    stream_.synchronize();
  }

  // Captured operations allocate from the context's pool, which nothing outside a graph uses. The
  // context's graphs share it, since they run sequentially and keep nothing there between runs.
  std::function<void()> Capture(absl::FunctionRef<void()> work) {
    if (!graphs_) return {};
    const std::shared_lock lock(capture_mutex);
    cudaStream_t stream = stream_.stream();
    allocator::beginAllocateToPool(stream_.device_index(), pool_,
                                   [stream](cudaStream_t used) { return used == stream; });
    const absl::Cleanup leave_pool = [this] {
      allocator::endAllocateToPool(stream_.device_index(), pool_);
      allocator::releasePool(stream_.device_index(), pool_);
    };

    cudaGraph_t graph = nullptr;
    const absl::Cleanup destroy_graph = [&graph] {
      if (graph != nullptr) cudaGraphDestroy(graph);
    };
    C10_CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    absl::Cleanup abort_capture = [&] { cudaStreamEndCapture(stream, &graph); };
    work();
    std::move(abort_capture).Cancel();
    C10_CUDA_CHECK(cudaStreamEndCapture(stream, &graph));

    cudaGraphExec_t executable = nullptr;
    C10_CUDA_CHECK(cudaGraphInstantiate(&executable, graph));
    return [stream, owned = std::shared_ptr<CUgraphExec_st>(executable, cudaGraphExecDestroy)] {
      C10_CUDA_CHECK(cudaGraphLaunch(owned.get(), stream));
    };
  }

  static inline thread_local StreamContextImpl* current = nullptr;

 private:
  c10::cuda::CUDAStream stream_;
  bool graphs_;
  c10::MempoolId_t pool_ = at::cuda::MemPool::graph_pool_handle();
};

std::string FormatVersion(int version) {
  return absl::StrFormat("%d.%d", version / 1000, version % 1000 / 10);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ListGpuNames() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return absl::FailedPreconditionError("no GPU: no NVIDIA driver is installed");

  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaErrorInsufficientDriver) {
    return absl::FailedPreconditionError(
        absl::StrFormat("the NVIDIA driver is too old: it supports CUDA %s and this build needs %s",
                        FormatVersion(driver), FormatVersion(CUDART_VERSION)));
  }
  if (error != cudaSuccess) {
    return absl::FailedPreconditionError(absl::StrFormat("no GPU: %s", cudaGetErrorString(error)));
  }

  at::globalContext().lazyInitDevice(c10::DeviceType::CUDA);
  std::vector<std::string> names;
  for (int gpu = 0; gpu < count; ++gpu) {
    cudaDeviceProp properties;
    C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, gpu));
    names.emplace_back(properties.name);
  }
  return names;
}

std::unique_ptr<CudaStreamContext> CudaStreamContext::Create(int gpu, bool graphs) {
  return std::make_unique<StreamContextImpl>(gpu, graphs);
}

void ReleaseGpuMemory() {
  const std::scoped_lock lock(capture_mutex);
  allocator::emptyCache();
}

kernels::CudaStream GetCurrentStream() { return c10::cuda::getCurrentCUDAStream().stream(); }

void WaitForStream() { c10::cuda::getCurrentCUDAStream().synchronize(); }

void CopyOnStream(void* to, const void* from, size_t bytes) {
  C10_CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, GetCurrentStream()));
}

std::function<void()> CaptureGraph(absl::FunctionRef<void()> work) {
  TORCH_CHECK(StreamContextImpl::current != nullptr,
              "CaptureGraph must be called inside CudaStreamContext::Run");
  return StreamContextImpl::current->Capture(work);
}

}  // namespace augbench
