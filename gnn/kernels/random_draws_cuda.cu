#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/random_draws.h"

namespace augbench::kernels {

namespace {

template <class Draws>
void SampleAll(const Draws& args, CudaStream stream) {
  ForEach(args.count, stream,
          [args] __device__(int64_t i) { args.SampleElement(args.rng.ResolveKey(), i); });
}

}  // namespace

void RunOnCuda(const BetaDraws& args, CudaStream stream) { SampleAll(args, stream); }
void RunOnCuda(const ShuffleKeys& args, CudaStream stream) { SampleAll(args, stream); }

}  // namespace augbench::kernels
