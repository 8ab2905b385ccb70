#ifndef GNN_KERNELS_RANDOM_FLOATS_H_
#define GNN_KERNELS_RANDOM_FLOATS_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

enum class Distribution : uint8_t {
  kUniform,          // in (0, 1)
  kNormal,           // standard
  kTruncatedNormal,  // standard, truncated at ±2
};

// Generates `count` independent samples, multiplied by `scale`.
struct RandomFloats {
  Distribution distribution;
  StepKey rng;
  float scale;
  int64_t count;
  float* out;
};

void RunOnCpu(const RandomFloats& args);
void RunOnCuda(const RandomFloats& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_RANDOM_FLOATS_H_
