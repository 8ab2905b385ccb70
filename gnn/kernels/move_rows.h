#ifndef GNN_KERNELS_MOVE_ROWS_H_
#define GNN_KERNELS_MOVE_ROWS_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// For i below `count`, out[to[i]] = scale[i] * input[from[i]], or += if `accumulate`. A null index
// means i and a null scale means 1. `to` must have no duplicates.
struct MoveRows {
  const float* input;
  const int32_t* from = nullptr;
  const int32_t* to = nullptr;
  const float* scale = nullptr;
  int64_t count;
  int64_t width;
  bool accumulate = false;
  float* out;
};

void RunOnCpu(const MoveRows& args);
void RunOnCuda(const MoveRows& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_MOVE_ROWS_H_
