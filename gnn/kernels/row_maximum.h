#ifndef GNN_KERNELS_ROW_MAXIMUM_H_
#define GNN_KERNELS_ROW_MAXIMUM_H_

#include <cstdint>

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// Per row of the matrix and per channel, the largest input among the entries whose value is not 0;
// or 0 if there is no such entry. A tie goes to the first.
struct RowMaximum {
  CsrView matrix;
  const float* values;
  const float* input;  // matrix.width x width
  int64_t width;
  // Per output, the index of the maximal entry within its row. Exact as a float up to 2^24.
  float* argmax;
  float* out;

  // If `origin` is set, runs the backward pass: `input` is the gradient of the forward output.
  CsrView transposed = {};
  const int32_t* origin = nullptr;  // see TransposedCsr

  AUGBENCH_PORTABLE int64_t output_rows() const {
    return origin == nullptr ? matrix.height : matrix.width;
  }
};

void RunOnCpu(const RowMaximum& args);
void RunOnCuda(const RowMaximum& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_ROW_MAXIMUM_H_
