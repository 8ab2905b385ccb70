#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/move_rows.h"

namespace augbench::kernels {

#include "gnn/kernels/move_rows_math.inc"

void RunOnCuda(const MoveRows& args, CudaStream stream) {
  ForEach(args.count * args.width, stream, [args] __device__(int64_t i) {
    RowMove(args, i / args.width).Run(Lanes(), i % args.width);
  });
}

}  // namespace augbench::kernels
