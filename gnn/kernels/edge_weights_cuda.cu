#include "gnn/kernels/edge_weights.h"
#include "gnn/kernels/lanes.cuh"

namespace augbench::kernels {

void RunOnCuda(const EdgeWeights& args, CudaStream stream) {
  ForEach(args.matrix.height * Warp::kSize, stream, [args] __device__(int64_t i) {
    args.FillRow(i / Warp::kSize, Warp::GetLaneIndex(), Warp::kSize);
  });
}

}  // namespace augbench::kernels
