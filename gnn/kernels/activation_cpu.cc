#include "gnn/kernels/activation.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/activation_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

#include "gnn/kernels/activation_math.inc"

// SIMD lanes along a single column, so that each lane uses its own row id.
template <class L>
struct ColumnLanes : L {
  const int32_t* row_ids;

  template <class V>
  HWY_INLINE V ApplyRandomMask(V x, RandomKey key, uint32_t row, uint32_t threshold) const {
    const auto ids = hn::LoadN(hn::RebindToSigned<Wide>(), row_ids + row, this->count);
    return L::MaskByCounters(x, key, hn::BitCast(hn::RebindToUnsigned<Wide>(), ids), threshold);
  }
};

// Processes the matrix as a flat array, which fills the vectors at any width. `args` is passed by
// value so that the compiler knows that stores do not alias it.
template <bool kHasIds>
void ActivateElements(const Activate args, int64_t begin, int64_t end) {
  Activation by_position = args.activation;
  by_position.row_ids = nullptr;
  const Activator activator(by_position, args.width);
  ForEachVector(end - begin, [&](auto lanes, int64_t first) HWY_ATTR {
    if constexpr (kHasIds) {
      activator.Run(ColumnLanes<decltype(lanes)>{lanes, args.activation.row_ids}, args, 0,
                    begin + first);
    } else {
      activator.Run(lanes, args, 0, begin + first);
    }
  });
}

template <class D>
void ActivateRowsWith(const Activate args, int64_t begin, int64_t end) {
  const Activator activator(args.activation, args.width);
  for (int64_t row = begin; row < end; ++row) {
    ForEachVector<D>(args.width, [&](auto lanes, int64_t column)
                                     HWY_ATTR { activator.Run(lanes, args, row, column); });
  }
}

void ActivateRows(const Activate& args, int64_t begin, int64_t end) {
  if (args.bias == nullptr && args.activation.row_ids == nullptr)
    return ActivateElements<false>(args, begin * args.width, end * args.width);
  if (args.bias == nullptr && args.width == 1) return ActivateElements<true>(args, begin, end);
  if (args.width <= 8) return ActivateRowsWith<Narrow>(args, begin, end);
  ActivateRowsWith<Wide>(args, begin, end);
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(ActivateRows);

void RunOnCpu(const Activate& args) {
  ParallelFor(args.rows, GetRowsPerBlock(args.width), [&](int64_t begin, int64_t end) {
    HWY_DYNAMIC_DISPATCH(ActivateRows)(args, begin, end);
  });
}

}  // namespace augbench::kernels
#endif
