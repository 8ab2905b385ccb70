#include "gnn/kernels/gemm.h"
#include "gnn/kernels/lanes.cuh"

namespace augbench::kernels {

// One thread per output and slice. That suits small products only; large ones go to cuBLAS.
void RunOnCuda(const Gemm& args, CudaStream stream) {
  const int64_t outputs = args.rows * args.columns;
  ForEach(CeilDiv(args.inner, args.slice) * outputs, stream, [args, outputs] __device__(int64_t i) {
    const int64_t first = i / outputs * args.slice;
    const int64_t row = i % outputs / args.columns;
    const int64_t column = i % args.columns;
    const int64_t last = min(args.inner, first + args.slice);
    float sum = 0;
#pragma unroll 8
    for (int64_t k = first; k < last; ++k) sum += *args.left.at(row, k) * *args.right.at(k, column);
    args.out[i] = sum;
  });
}

}  // namespace augbench::kernels
