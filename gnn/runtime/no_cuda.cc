#include <stdexcept>

#include "gnn/runtime/cuda.h"

namespace augbench {

namespace {

constexpr char kNoCuda[] =
    "this augbench was built without CUDA; build it with `./bazelw build --config=cuda "
    "//tools:augbench`";

}  // namespace

absl::StatusOr<std::vector<std::string>> ListGpuNames() {
  return absl::FailedPreconditionError(kNoCuda);
}

std::unique_ptr<CudaStreamContext> CudaStreamContext::Create(int /*gpu*/, bool /*graphs*/) {
  throw std::logic_error(kNoCuda);
}
kernels::CudaStream GetCurrentStream() { throw std::logic_error(kNoCuda); }
void ReleaseGpuMemory() { throw std::logic_error(kNoCuda); }
void WaitForStream() { throw std::logic_error(kNoCuda); }
void CopyOnStream(void* /*to*/, const void* /*from*/, size_t /*bytes*/) {
  throw std::logic_error(kNoCuda);
}
std::function<void()> CaptureGraph(absl::FunctionRef<void()> /*work*/) {
  throw std::logic_error(kNoCuda);
}

}  // namespace augbench
