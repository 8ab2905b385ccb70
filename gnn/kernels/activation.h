#ifndef GNN_KERNELS_ACTIVATION_H_
#define GNN_KERNELS_ACTIVATION_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

enum class Nonlinearity : uint8_t { kNone, kRelu, kElu, kTanh };

// A nonlinearity followed by inverted dropout. Either may be disabled.
struct Activation {
  Nonlinearity nonlinearity = Nonlinearity::kNone;
  float dropout = 0;
  StepKey rng;
  // Each row's index in the random stream, so that its mask does not depend on which other rows are
  // computed. Defaults to the row index.
  const int32_t* row_ids = nullptr;
};

// An element is dropped if its random bits are below this threshold.
AUGBENCH_PORTABLE constexpr uint32_t GetDropThreshold(float dropout) {
  return static_cast<uint32_t>(dropout * 0x1p32F);
}

struct Activate {
  const float* input;
  int64_t rows;
  int64_t width;
  Activation activation;
  // If set, runs the backward pass: this is the forward output, and `input` is its gradient.
  const float* activated = nullptr;
  const float* bias = nullptr;  // added to each input row before the activation
  float* out;                   // may alias `input`
};

void RunOnCpu(const Activate& args);
void RunOnCuda(const Activate& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_ACTIVATION_H_
