#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/optimizer_step.h"

namespace augbench::kernels {

#include "gnn/kernels/optimizer_step_math.inc"

namespace {

__global__ void UpdateWeights(const __grid_constant__ OptimizerStep args) {
  int64_t index = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  for (int s = 0; s < args.segment_count; index -= args.segments[s++].size) {
    if (index < args.segments[s].size)
      return OptimizerMath(args).UpdateWeights(Lanes(), args.segments[s], index);
  }
}

}  // namespace

void RunOnCuda(const OptimizerStep& args, CudaStream stream) {
  int64_t weights = 0;
  for (int s = 0; s < args.segment_count; ++s) weights += args.segments[s].size;
  LaunchKernel(UpdateWeights, CeilDiv(weights, kBlockThreads), kBlockThreads, stream, args);
}

}  // namespace augbench::kernels
