#include <atomic>

#include "gnn/kernels/subset_mask.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/subset_mask_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

using Unsigned = hn::RebindToUnsigned<Wide>;

int64_t CountBelow(RandomKey key, int64_t item, int64_t end, uint32_t threshold) {
  const Unsigned du;
  constexpr int64_t kWidth = Lanes<Wide>::kWidth;
  auto counters = hn::Iota(du, item);
  size_t below = 0;
  for (; item + kWidth <= end; item += kWidth, counters += hn::Set(du, kWidth)) {
    below += hn::CountTrue(du, hn::Lt(Lanes<Wide>::Bits32(key, counters), hn::Set(du, threshold)));
  }
  for (; item < end; ++item) below += key.Bits32(item) < threshold ? 1 : 0;
  return static_cast<int64_t>(below);
}

void FillMask(const SubsetMask args, RandomKey key, int64_t threshold, int64_t begin, int64_t end) {
  const hn::RebindToSigned<Wide> di;
  const Unsigned du;
  // An inclusive bound, which fits in 32 bits even when all items are dropped.
  const auto highest = hn::Set(du, static_cast<uint32_t>(threshold - 1));
  const auto dropped_value = hn::Set(Wide(), threshold == 0 ? 1.0F : 0.0F);
  ForEachVector(end - begin, [&](auto lanes, int64_t offset) HWY_ATTR {
    const int64_t first = begin + offset;
    const auto ids = hn::LoadN(di, args.ids + first, lanes.count);
    const auto bits = lanes.Bits32(key, hn::BitCast(du, ids));
    const auto kept = hn::Or(hn::RebindMask(du, hn::IsNegative(ids)), hn::Gt(bits, highest));
    lanes.Store(hn::IfThenElse(hn::RebindMask(Wide(), kept), lanes.Splat(1), dropped_value),
                args.out + first);
  });
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(CountBelow);
HWY_EXPORT(FillMask);

void RunOnCpu(const SubsetMask& args) {
  constexpr int64_t kBlockItems = 65536;
  const RandomKey key = args.rng.ResolveKey();
  const int64_t threshold = FindThreshold(args.items, *args.dropped, [&](uint32_t pivot) {
    std::atomic<int64_t> below = 0;
    ParallelFor(args.items, kBlockItems, [&](int64_t begin, int64_t end) {
      below += HWY_DYNAMIC_DISPATCH(CountBelow)(key, begin, end, pivot);
    });
    return below.load();
  });
  ParallelFor(args.count, kBlockItems, [&](int64_t begin, int64_t end) {
    HWY_DYNAMIC_DISPATCH(FillMask)(args, key, threshold, begin, end);
  });
}

}  // namespace augbench::kernels
#endif
