#include "gnn/kernels/early_stopping.h"
#include "gnn/kernels/lanes.cuh"

namespace augbench::kernels {

namespace {

__global__ void CountAndRecord(const EarlyStoppingUpdate args) {
  int correct_count = 0;
  for (int64_t row = threadIdx.x; row < args.rows; row += blockDim.x)
    correct_count += args.IsCorrect(row);
  correct_count = ReduceBlockSum(correct_count);
  int non_finite_count = 0;
  for (int64_t i = threadIdx.x; i < args.rows * args.classes; i += blockDim.x)
    non_finite_count += !isfinite(args.logits[i]);
  non_finite_count = ReduceBlockSum(non_finite_count);
  if (threadIdx.x == 0) args.RecordUpdate(correct_count, non_finite_count == 0);
}

}  // namespace

void RunOnCuda(const EarlyStoppingUpdate& args, CudaStream stream) {
  LaunchKernel(CountAndRecord, 1, 512, stream, args);
  ForEach(args.weight_count, stream, [args] __device__(int64_t i) {
    if (args.IsLatestBest()) args.best_weights[i] = args.weights[i];
  });
}

}  // namespace augbench::kernels
