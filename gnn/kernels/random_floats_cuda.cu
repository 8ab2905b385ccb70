#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/random_floats.h"

namespace augbench::kernels {

#include "gnn/kernels/random_floats_math.inc"

void RunOnCuda(const RandomFloats& args, CudaStream stream) {
  ForEach(args.count, stream,
          [args] __device__(int64_t i) { FloatSampler(args).SampleElement(Lanes(), i); });
}

}  // namespace augbench::kernels
