#include "gnn/kernels/activation.h"
#include "gnn/kernels/lanes.cuh"

namespace augbench::kernels {

#include "gnn/kernels/activation_math.inc"

void RunOnCuda(const Activate& args, CudaStream stream) {
  ForEach(args.rows * args.width, stream, [args] __device__(int64_t i) {
    Activator(args.activation, args.width).Run(Lanes(), args, i / args.width, i % args.width);
  });
}

}  // namespace augbench::kernels
