#include "gnn/kernels/edge_softmax.h"
#include "gnn/kernels/lanes.cuh"

namespace augbench::kernels {

#include "gnn/kernels/edge_softmax_math.inc"

void RunOnCuda(const EdgeSoftmax& args, CudaStream stream) {
  ForEach(args.matrix.height * args.heads * Warp::kSize, stream, [args] __device__(int64_t i) {
    const int64_t warp_index = i / Warp::kSize;
    const AttentionRow<Lanes> row(Lanes(), args, warp_index / args.heads, warp_index % args.heads);
    if (args.weight_gradient != nullptr) return row.Backward();
    row.SubtractMaximum();
    row.TransformWeights([](float logit) { return Lanes::Exp(logit); });
    row.NormalizeWeights();
  });
}

}  // namespace augbench::kernels
