#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/sddmm.h"

namespace augbench::kernels {

namespace {

// Binary search per entry is cheaper than assigning a hub's thousands of entries to one warp.
__device__ int64_t FindRow(const CsrView& matrix, int64_t entry) {
  int64_t low = 0;
  for (int64_t high = matrix.height; high - low > 1;) {
    const int64_t middle = (low + high) / 2;
    (matrix.offsets[middle] <= entry ? low : high) = middle;
  }
  return low;
}

}  // namespace

void RunOnCuda(const Sddmm& args, CudaStream stream) {
  const int64_t head_width = args.width / args.heads;
  ForEach(args.matrix.entries * args.heads, stream, [args, head_width] __device__(int64_t i) {
    const int64_t entry = i / args.heads;
    const int64_t first = i % args.heads * head_width;
    const float* left = args.left + FindRow(args.matrix, entry) * args.width + first;
    const float* right = args.right + args.matrix.columns[entry] * args.width + first;
    float sum = 0;
    for (int64_t column = 0; column < head_width; ++column) sum += left[column] * right[column];
    args.out[i] = sum;
  });
}

}  // namespace augbench::kernels
