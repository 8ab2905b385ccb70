#include "gnn/kernels/edge_softmax.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/edge_softmax_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

#include "gnn/kernels/edge_softmax_math.inc"

template <class D>
void ComputeAttentionRowsWith(const EdgeSoftmax args, int64_t begin, int64_t end) {
  const auto for_each_row = [&](const auto& visit) HWY_ATTR {
    ForEachVector<D>(args.heads, [&](auto lanes, int64_t head) HWY_ATTR {
      for (int64_t row = begin; row < end; ++row) visit(AttentionRow(lanes, args, row, head));
    });
  };
  if (args.weight_gradient != nullptr)
    return for_each_row([](const auto& row) HWY_ATTR { row.Backward(); });
  for_each_row([](const auto& row) HWY_ATTR { row.SubtractMaximum(); });
  float* weights = args.weights + args.matrix.offsets[begin] * args.heads;
  ForEachVector((args.matrix.offsets[end] - args.matrix.offsets[begin]) * args.heads,
                [&](auto lanes, int64_t offset) HWY_ATTR {
                  lanes.Store(lanes.Exp(lanes.Load(weights + offset)), weights + offset);
                });
  for_each_row([](const auto& row) HWY_ATTR { row.NormalizeWeights(); });
}

void ComputeAttentionRows(const EdgeSoftmax& args, int64_t begin, int64_t end) {
  if (args.heads == 1) return ComputeAttentionRowsWith<hn::CappedTag<float, 1>>(args, begin, end);
  ComputeAttentionRowsWith<Narrow>(args, begin, end);
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(ComputeAttentionRows);

void RunOnCpu(const EdgeSoftmax& args) {
  constexpr int64_t kFloatsPerEntry = 128;  // the cost of an exponential
  ParallelFor(args.matrix.height, GetRowsPerBlock(args.matrix, kFloatsPerEntry),
              [&](int64_t begin, int64_t end) {
                HWY_DYNAMIC_DISPATCH(ComputeAttentionRows)(args, begin, end);
              });
}

}  // namespace augbench::kernels
#endif
