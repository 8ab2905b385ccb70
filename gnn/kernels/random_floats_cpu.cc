#include "gnn/kernels/random_floats.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/random_floats_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

#include "gnn/kernels/random_floats_math.inc"

void SampleRange(const RandomFloats& args, int64_t begin, int64_t end) {
  const FloatSampler sampler(args);
  ForEachVector(end - begin, [&](auto lanes, int64_t first)
                                 HWY_ATTR { sampler.SampleElement(lanes, begin + first); });
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(SampleRange);

void RunOnCpu(const RandomFloats& args) {
  constexpr int64_t kBlockDraws = 16384;
  ParallelFor(args.count, kBlockDraws, [&](int64_t begin, int64_t end) {
    HWY_DYNAMIC_DISPATCH(SampleRange)(args, begin, end);
  });
}

}  // namespace augbench::kernels
#endif
