#ifndef GNN_KERNELS_SPMM_H_
#define GNN_KERNELS_SPMM_H_

#include "gnn/kernels/activation.h"
#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// out = activation(matrix * input + addend + bias). With several heads, each entry has one value
// per head, and head h multiplies the h-th equal slice of the input's columns.
struct Spmm {
  CsrView matrix;
  const float* values;  // entries x heads
  int64_t heads = 1;
  const float* input;  // matrix.width x width
  int64_t width;
  const float* addend = nullptr;  // matrix.height x width
  const float* bias = nullptr;    // width
  Activation activation;
  float* out;  // matrix.height x width
};

void RunOnCpu(const Spmm& args);
void RunOnCuda(const Spmm& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_SPMM_H_
