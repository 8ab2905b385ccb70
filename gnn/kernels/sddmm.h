#ifndef GNN_KERNELS_SDDMM_H_
#define GNN_KERNELS_SDDMM_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// For each entry (r, c) and head, the dot product of that head's columns of left[r] and right[c].
// This is Spmm's gradient with respect to its values.
struct Sddmm {
  CsrView matrix;
  const float* left;   // matrix.height x width
  const float* right;  // matrix.width x width
  int64_t width;
  int64_t heads;
  float* out;  // entries x heads
};

void RunOnCpu(const Sddmm& args);
void RunOnCuda(const Sddmm& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_SDDMM_H_
