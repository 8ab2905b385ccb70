#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/row_loss.h"

namespace augbench::kernels {

#include "gnn/kernels/row_loss_math.inc"

void RunOnCuda(const RowLoss& args, CudaStream stream) {
  ForEach(args.rows, stream, [args] __device__(int64_t row) {
    const int64_t first = row * args.classes;
    RowLoss row_args = args;
    row_args.logits += first;
    row_args.gradient += first;
    row_args.losses += row;
    if (row_args.other != nullptr) row_args.other += first;
    if (row_args.other_gradient != nullptr) row_args.other_gradient += first;
    RowLossMath<Lanes, 1>::Run(row_args);
  });
}

}  // namespace augbench::kernels
