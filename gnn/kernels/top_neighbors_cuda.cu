#include "gnn/kernels/lanes.cuh"
#include "gnn/kernels/top_neighbors.h"

namespace augbench::kernels {

#include "gnn/kernels/top_neighbors_math.inc"

void RunOnCuda(const TopNeighbors& args, CudaStream stream) {
  ForEach(args.matrix.height * args.width, stream,
          [args] __device__(int64_t i) { RankRow(Lanes(), args, i / args.width, i % args.width); });
}

}  // namespace augbench::kernels
