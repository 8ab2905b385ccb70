#ifndef GNN_KERNELS_OPTIMIZER_STEP_H_
#define GNN_KERNELS_OPTIMIZER_STEP_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

enum class UpdateRule : uint8_t {
  kAdam,     // Kingma and Ba (2015), with PyTorch's constants
  kNadam,    // Adam with Nesterov momentum (Dozat, 2016), without a momentum schedule
  kRmsProp,  // with PyTorch's constants
};

// One step on several parameters. Weight decay is added to the gradient.
struct OptimizerStep {
  static constexpr int kMaxSegments = 16;

  // The range of one parameter in the flat arrays.
  struct Segment {
    const float* gradient;
    int64_t first;
    int64_t size;
    float weight_decay;
  };

  UpdateRule rule;
  float* weights;
  float* means;
  float* squares;
  const int32_t* steps_taken;
  float learning_rate;
  const float* gradient_scale = nullptr;  // one factor for all gradients
  int segment_count = 0;
  Segment segments[kMaxSegments];
};

void RunOnCpu(const OptimizerStep& args);
void RunOnCuda(const OptimizerStep& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_OPTIMIZER_STEP_H_
