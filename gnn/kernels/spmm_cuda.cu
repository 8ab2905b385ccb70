#include <bit>

#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/spmm.h"

namespace augbench::kernels {

#include "gnn/kernels/activation_math.inc"
#include "gnn/kernels/spmm_math.inc"

namespace {

template <int kFloats>
struct alignas(kFloats * sizeof(float)) FloatVector {
  float x[kFloats];
};

// The thread block is laid out as (vector of columns, partition of the row's entries, row). Partial
// sums are added in a fixed order, because atomics would make results nondeterministic.
template <int kFloats>
__global__ void SumRows(const Spmm args) {
  __shared__ FloatVector<kFloats> partial_sums[kBlockThreads];
  const int64_t row = int64_t{blockIdx.x} * blockDim.z + threadIdx.z;
  const int column = (blockIdx.y * blockDim.x + threadIdx.x) * kFloats;
  const bool active = row < args.matrix.height && column < args.width;

  FloatVector<kFloats> sum = {};
  if (active) {
    const float* values = args.values + column / static_cast<int>(args.width / args.heads);
    const int64_t last = args.matrix.offsets[row + 1];
#pragma unroll 4
    for (int64_t entry = args.matrix.offsets[row] + threadIdx.y; entry < last;
         entry += blockDim.y) {
      const float value = values[entry * args.heads];
      const auto source = *reinterpret_cast<const FloatVector<kFloats>*>(
          args.input + args.matrix.columns[entry] * args.width + column);
      for (int i = 0; i < kFloats; ++i) sum.x[i] += value * source.x[i];
    }
  }
  FloatVector<kFloats>* column_sums =
      partial_sums + threadIdx.z * blockDim.y * blockDim.x + threadIdx.x;
  column_sums[threadIdx.y * blockDim.x] = sum;
  __syncthreads();
  if (!active || threadIdx.y != 0) return;

  for (unsigned part = 1; part < blockDim.y; ++part) {
    for (int i = 0; i < kFloats; ++i) sum.x[i] += column_sums[part * blockDim.x].x[i];
  }
  const Activator activator(args.activation, args.width);
  for (int i = 0; i < kFloats; ++i)
    ApplyEpilogue(Lanes(), sum.x[i], args, activator, row, column + i);
}

template <int kFloats>
void LaunchSumRows(const Spmm& args, CudaStream stream) {
  constexpr uint64_t kEntriesPerThread = 4;
  constexpr unsigned kMaxRows = 64;  // CUDA's limit on a block's third dimension
  const uint64_t vector_count = args.width / kFloats;
  const uint64_t mean_entries = args.matrix.entries / std::max<int64_t>(args.matrix.height, 1);
  dim3 threads;
  threads.x = std::min<uint64_t>(std::bit_ceil(vector_count), 32);
  threads.y = std::clamp<uint64_t>(std::bit_ceil(mean_entries / kEntriesPerThread), 4,
                                   std::min(kBlockThreads / threads.x, 32U));
  threads.z = std::min(kBlockThreads / (threads.x * threads.y), kMaxRows);
  const dim3 blocks(CeilDiv(args.matrix.height, threads.z), CeilDiv(vector_count, threads.x));
  LaunchKernel(SumRows<kFloats>, blocks, threads, stream, args);
}

}  // namespace

void RunOnCuda(const Spmm& args, CudaStream stream) {
  const bool aligned = reinterpret_cast<uintptr_t>(args.input) % alignof(FloatVector<4>) == 0;
  if (aligned && args.width / args.heads % 4 == 0) return LaunchSumRows<4>(args, stream);
  LaunchSumRows<1>(args, stream);
}

}  // namespace augbench::kernels
