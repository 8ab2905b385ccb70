#ifndef GNN_KERNELS_EDGE_SOFTMAX_H_
#define GNN_KERNELS_EDGE_SOFTMAX_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// Graph attention weights: per row and head, the softmax over the row's kept entries of
// LeakyReLU(source score of the entry's column + center score of the row's first column). Every row
// must have a first entry, which is kept, and no two rows may share its column.
struct EdgeSoftmax {
  CsrView matrix;
  const float* scores;  // matrix.width x 2 heads: source scores, then center scores
  int64_t heads;
  const float* kept = nullptr;  // per entry, 0 or 1
  float* weights;               // entries x heads

  // If set, runs the backward pass: `weights` holds the forward output, and this is its gradient.
  const float* weight_gradient = nullptr;
  float* logit_gradient = nullptr;   // entries x heads
  float* center_gradient = nullptr;  // matrix.height x heads
};

inline constexpr float kAttentionSlope = 0.2F;

void RunOnCpu(const EdgeSoftmax& args);
void RunOnCuda(const EdgeSoftmax& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_EDGE_SOFTMAX_H_
