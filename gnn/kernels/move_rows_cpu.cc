#include "gnn/kernels/move_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/move_rows_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

#include "gnn/kernels/move_rows_math.inc"

template <class D>
void MoveRangeWith(const MoveRows args, int64_t begin, int64_t end) {
  for (int64_t i = begin; i < end; ++i) {
    const RowMove move(args, i);
    ForEachVector<D>(args.width,
                     [&](auto lanes, int64_t column) HWY_ATTR { move.Run(lanes, column); });
  }
}

// Fast path for per-edge values, which every step that drops edges permutes.
void GatherValues(const MoveRows args, int64_t begin, int64_t end) {
  HWY_UNROLL(8) for (int64_t i = begin; i < end; ++i) args.out[i] = args.input[args.from[i]];
}

void MoveRange(const MoveRows& args, int64_t begin, int64_t end) {
  const bool only_gathers =
      args.from != nullptr && args.to == nullptr && args.scale == nullptr && !args.accumulate;
  if (args.width == 1 && only_gathers) return GatherValues(args, begin, end);
  if (args.width == 1) return MoveRangeWith<hn::CappedTag<float, 1>>(args, begin, end);
  if (args.width <= 8) return MoveRangeWith<Narrow>(args, begin, end);
  MoveRangeWith<Wide>(args, begin, end);
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(MoveRange);

void RunOnCpu(const MoveRows& args) {
  ParallelFor(args.count, GetRowsPerBlock(args.width), [&](int64_t begin, int64_t end) {
    HWY_DYNAMIC_DISPATCH(MoveRange)(args, begin, end);
  });
}

}  // namespace augbench::kernels
#endif
