#ifndef GNN_KERNELS_ROW_LOSS_H_
#define GNN_KERNELS_ROW_LOSS_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// With p = softmax(logits) in each row:
enum class LossKind : uint8_t {
  kCrossEntropy,  // -sum(other * log p)
  kEntropy,       // -sum(p * log p)
  kDivergence,    // KL(p || softmax(other))
  kSoftmax,       // no loss; `gradient` receives p
};

// Each row's loss, and the gradient of the losses' mean, in one pass.
struct RowLoss {
  LossKind kind;
  const float* logits;
  const float* other = nullptr;
  int64_t rows;
  int64_t classes;
  float* losses;
  float* gradient;
  float* other_gradient = nullptr;  // for kDivergence
};

void RunOnCpu(const RowLoss& args);
void RunOnCuda(const RowLoss& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_ROW_LOSS_H_
