#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/subset_mask.h"

namespace augbench::kernels {

namespace {

constexpr int kMaxThreads = 1024;

// Runs in a single block, so that the search needs no kernel launch between its passes.
__global__ __launch_bounds__(kMaxThreads) void FillMask(const SubsetMask args) {
  const RandomKey key = args.rng.ResolveKey();
  const auto items = static_cast<uint32_t>(args.items);
  const int64_t threshold = FindThreshold(items, *args.dropped, [&](uint32_t pivot) {
    int below = 0;
    for (uint32_t item = threadIdx.x; item < items; item += blockDim.x) {
      below += key.Bits32(item) < pivot;
    }
    return ReduceBlockSum(below);
  });
#pragma unroll 8
  for (int64_t i = threadIdx.x; i < args.count; i += blockDim.x) {
    const int32_t id = __ldg(args.ids + i);
    args.out[i] = id < 0 || key.Bits32(id) >= threshold;
  }
}

}  // namespace

void RunOnCuda(const SubsetMask& args, CudaStream stream) {
  LaunchKernel(FillMask, 1, kMaxThreads, stream, args);
}

}  // namespace augbench::kernels
