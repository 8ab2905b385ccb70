#ifndef GNN_KERNELS_TOP_NEIGHBORS_H_
#define GNN_KERNELS_TOP_NEIGHBORS_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// For each row and channel, the kKept largest of value * input[column] over the row's entries, in
// descending order. Padded with zeros if fewer are positive.
struct TopNeighbors {
  static constexpr int kKept = 8;

  CsrView matrix;
  const float* values;  // per entry
  const float* input;   // matrix.width x width
  int64_t width;
  float* largest;  // matrix.height x kKept x width
  float* indices;  // the same shape: each value's entry index within its row, or -1

  // If set, runs the backward pass: this is the gradient of `largest`, and `indices` is an input.
  const float* gradient = nullptr;
  float* entry_gradient = nullptr;  // entries x width, of the input that each entry read
};

void RunOnCpu(const TopNeighbors& args);
void RunOnCuda(const TopNeighbors& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_TOP_NEIGHBORS_H_
