#ifndef GNN_KERNELS_GEMM_H_
#define GNN_KERNELS_GEMM_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

struct StridedMatrix {
  const float* data;
  int64_t row_stride;
  int64_t column_stride;

  AUGBENCH_PORTABLE const float* at(int64_t row, int64_t column) const {
    return data + row * row_stride + column * column_stride;
  }
};

// Computes left * right for the skinny shapes of GNNs, on which BLAS libraries are slow. The inner
// dimension is split into slices that are multiplied in parallel; the caller sums their products.
struct Gemm {
  static constexpr int64_t kBlockRows = 192;  // for a CPU thread; a multiple of every tile's height

  StridedMatrix left;   // rows x inner
  StridedMatrix right;  // inner x columns
  int64_t rows;
  int64_t inner;
  int64_t columns;
  int64_t slice;  // of the inner dimension
  float* out;     // CeilDiv(inner, slice) x rows x columns
};

void RunOnCpu(const Gemm& args);
void RunOnCuda(const Gemm& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_GEMM_H_
