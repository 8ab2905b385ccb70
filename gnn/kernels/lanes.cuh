// CUDA kernel primitives: the scalar counterpart of lanes-inl.h, and launch helpers.

#ifndef GNN_KERNELS_LANES_CUH_
#define GNN_KERNELS_LANES_CUH_

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "gnn/kernels/kernel.h"

#define AUGBENCH_LANEWISE __device__ __forceinline__
#define AUGBENCH_LAMBDA
#define AUGBENCH_UNROLL

namespace augbench::kernels {

constexpr int kBlockThreads = 256;

struct Lanes {
  using V = float;
  static constexpr int64_t kWidth = 1;

  static __device__ V Load(const float* from) { return *from; }
  static __device__ void Store(V x, float* to) { *to = x; }
  static __device__ V Splat(float x) { return x; }
  static __device__ V Max(V a, V b) { return fmaxf(a, b); }
  static __device__ V Sqrt(V x) { return sqrtf(x); }
  static __device__ V Exp(V x) { return expf(x); }
  static __device__ V Log(V x) { return logf(x); }
  static __device__ V Tanh(V x) { return tanhf(x); }
  static __device__ V Cos(V x) { return cosf(x); }
  static __device__ V GenerateInteger(RandomKey key, uint32_t counter) {
    return key.Bits32(counter) >> 9;
  }
  static __device__ V SelectIfPositive(V x, V yes, V no) { return x > 0 ? yes : no; }
  static __device__ V ApplyRandomMask(V x, RandomKey key, uint32_t counter, uint32_t threshold) {
    return key.Bits32(counter) >= threshold ? x : 0;
  }
};

// The warp that processes one sparse row. Every lane must make each call.
struct Warp {
  static constexpr int64_t kSize = 32;
  static __device__ int64_t GetLaneIndex() { return threadIdx.x % kSize; }
  template <class V>
  static __device__ V Sum(V x) {
    for (int distance = kSize / 2; distance > 0; distance /= 2) {
      x += __shfl_xor_sync(~0U, x, distance);
    }
    return x;
  }
  static __device__ float Max(float x) {
    for (int distance = kSize / 2; distance > 0; distance /= 2) {
      x = fmaxf(x, __shfl_xor_sync(~0U, x, distance));
    }
    return x;
  }
};

// Returns to every thread of the block the sum of their counts.
__device__ inline int ReduceBlockSum(int count) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  count = Warp::Sum(count);
  if (Warp::GetLaneIndex() == 0) atomicAdd(&total, count);
  __syncthreads();
  count = total;
  __syncthreads();
  return count;
}

template <class... Parameters, class... Arguments>
void LaunchKernel(void (*kernel)(Parameters...), dim3 blocks, dim3 threads, CudaStream stream,
                  const Arguments&... arguments) {
  if (blocks.x == 0 || blocks.y == 0) return;
  kernel<<<blocks, threads, 0, stream>>>(arguments...);
  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(error));
  }
}

template <class Body>
__global__ void ForEachKernel(int64_t count, Body body) {
  const int64_t index = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) body(index);
}

// Calls `body(i)` for every i in [0, count), one thread each.
template <class Body>
void ForEach(int64_t count, CudaStream stream, const Body& body) {
  LaunchKernel(ForEachKernel<Body>, CeilDiv(count, kBlockThreads), kBlockThreads, stream, count,
               body);
}

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_LANES_CUH_
