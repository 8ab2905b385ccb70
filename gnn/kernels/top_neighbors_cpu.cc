#include "gnn/kernels/top_neighbors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/top_neighbors_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

#include "gnn/kernels/top_neighbors_math.inc"

void RankRows(const TopNeighbors args, int64_t begin, int64_t end) {
  for (int64_t row = begin; row < end; ++row) {
    ForEachVector(args.width, [&](auto lanes, int64_t channel)
                                  HWY_ATTR { RankRow(lanes, args, row, channel); });
  }
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(RankRows);

void RunOnCpu(const TopNeighbors& args) {
  ParallelFor(
      args.matrix.height, GetRowsPerBlock(args.matrix, TopNeighbors::kKept * args.width),
      [&](int64_t begin, int64_t end) { HWY_DYNAMIC_DISPATCH(RankRows)(args, begin, end); });
}

}  // namespace augbench::kernels
#endif
