#ifndef GNN_KERNELS_SUBSET_MASK_H_
#define GNN_KERNELS_SUBSET_MASK_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// Drops a uniformly random set of exactly `*dropped` of the items 0 to items - 1: those whose
// random bits are lowest. out[i] is 0 if ids[i] is dropped and otherwise 1. A negative id is kept.
struct SubsetMask {
  int64_t items;
  const int32_t* dropped;
  StepKey rng;
  const int32_t* ids;
  int64_t count;
  float* out;
};

void RunOnCpu(const SubsetMask& args);
void RunOnCuda(const SubsetMask& args, CudaStream stream);

// Returns a threshold such that exactly `target_count` items have bits below it; `count_below`
// counts them. The bits are uniform and distinct, so interpolation search ends in a few passes,
// each far cheaper than a sort.
template <class CountBelow>
AUGBENCH_PORTABLE int64_t FindThreshold(int64_t items, int64_t target_count,
                                        const CountBelow& count_below) {
  int64_t low = 0;
  int64_t high = int64_t{1} << 32;
  int64_t below_low = 0;
  int64_t below_high = items;
  while (below_low < target_count && target_count < below_high) {
    const int64_t pivot =
        low + (high - low) * (target_count - below_low) / (below_high - below_low);
    const int64_t below = count_below(static_cast<uint32_t>(pivot));
    (below <= target_count ? low : high) = pivot;
    (below <= target_count ? below_low : below_high) = below;
  }
  return below_low >= target_count ? low : high;
}

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_SUBSET_MASK_H_
