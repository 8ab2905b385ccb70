#include <bit>
#include <new>

#include "gnn/base/work.h"
#include "gnn/kernels/gemm.h"
#include "hwy/aligned_allocator.h"
#include "hwy/cache_control.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/gemm_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

constexpr int64_t kBlockRows = Gemm::kBlockRows;
constexpr int64_t kPanelDepth = 96;

// Requests a block of a matrix a few cache lines at a time, so that it arrives while the previous
// block is multiplied. A panel's short, strided rows defeat the hardware's prefetcher.
class BlockPrefetcher {
 public:
  BlockPrefetcher() = default;

  // The block is complete after `step_count` steps.
  BlockPrefetcher(StridedMatrix block, int64_t rows, int64_t columns, int64_t step_count)
      : segment_(block.data),
        stride_(std::max(block.row_stride, block.column_stride)),
        length_(block.column_stride == 1 ? columns : rows),
        segment_count_(block.column_stride == 1 ? rows : columns),
        lines_per_step_(CeilDiv(segment_count_ * CeilDiv(length_, kLineFloats), step_count)) {}

  HWY_INLINE void Step() {
    for (int64_t line = 0; line < lines_per_step_ && segment_count_ > 0; ++line) {
      hwy::Prefetch(segment_ + offset_);
      offset_ += kLineFloats;
      if (offset_ < length_) continue;
      offset_ = 0;
      segment_ += stride_;
      --segment_count_;
    }
  }

 private:
  static constexpr int64_t kLineFloats = 16;

  const float* segment_ = nullptr;  // a contiguous row or column
  int64_t offset_ = 0;
  int64_t stride_ = 0;
  int64_t length_ = 0;
  int64_t segment_count_ = 0;
  int64_t lines_per_step_ = 0;
};

// Prefetches the left-hand side of the panel after the one at (`begin`, `k`), in `step_count`
// steps.
BlockPrefetcher PrefetchNextPanel(const Gemm& args, int64_t slice, int64_t begin, int64_t k,
                                  int64_t depth, int64_t step_count) {
  constexpr int64_t kCachedFloats = 100'000;
  const int64_t last = std::min(args.inner, (slice + 1) * args.slice);
  k += depth;
  if (k >= last) {
    k = slice * args.slice;
    begin += kBlockRows;
  }
  if (begin >= args.rows || args.rows * args.inner <= kCachedFloats) return {};
  return {{args.left.at(begin, k), args.left.row_stride, args.left.column_stride},
          std::min(kBlockRows, args.rows - begin),
          std::min(depth, last - k),
          step_count};
}

// A block of the product whose right-hand side fits in the L1 cache.
struct Panel {
  StridedMatrix left;
  const float* right;
  int64_t inner;
  int64_t columns;
  int64_t right_stride;
  int64_t out_stride;
  bool accumulate;
  float* out;
  BlockPrefetcher* prefetcher;  // takes a step for each tile
};

HWY_INLINE hn::Vec<Wide> SplatPair(const float* from) {
  double pair = 0;
  hwy::CopyBytes<sizeof(pair)>(from, &pair);
  return hn::BitCast(Wide(), hn::Set(hn::Repartition<double, Wide>(), pair));
}

// With `kPairs`, a step of the inner dimension is two adjacent elements of the left-hand side,
// which go to alternate lanes.
template <int kRows, int kVectors, bool kPairs, class L>
HWY_INLINE void MultiplyTile(L lanes, const Panel& panel, int64_t row, int64_t column) {
  float* out = panel.out + row * panel.out_stride + column;
  typename L::V sums[kRows][kVectors];
  HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
    HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
      hwy::Prefetch(out + (kRows + r) * panel.out_stride + v * L::kWidth);
      sums[r][v] =
          panel.accumulate ? lanes.Load(out + r * panel.out_stride + v * L::kWidth) : L::Splat(0);
    }
  }
  for (int64_t k = 0; k < panel.inner; ++k) {
    typename L::V right[kVectors];
    HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
      right[v] = lanes.Load(panel.right + k * panel.right_stride + column + v * L::kWidth);
    }
    HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
      const auto left =
          kPairs ? SplatPair(panel.left.at(row + r, k)) : L::Splat(*panel.left.at(row + r, k));
      HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
        sums[r][v] = hn::MulAdd(left, right[v], sums[r][v]);
      }
    }
  }
  HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
    HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
      lanes.Store(sums[r][v], out + r * panel.out_stride + v * L::kWidth);
    }
  }
}

template <int kRows, int kVectors, bool kPairs = false, class L>
HWY_NOINLINE void MultiplyStrip(L lanes, const Panel panel, int64_t row, int64_t end,
                                int64_t column) {
  for (; row + kRows <= end; row += kRows) {
    panel.prefetcher->Step();
    MultiplyTile<kRows, kVectors, kPairs>(lanes, panel, row, column);
  }
  if constexpr (kRows > 1)
    MultiplyStrip<kRows / 2, kVectors, kPairs>(lanes, panel, row, end, column);
}

// Tiles fill the registers: 32 with AVX-512, otherwise 16.
void MultiplyPanel(const Panel& panel, int64_t begin, int64_t end) {
  constexpr int64_t kWidth = Lanes<Wide>::kWidth;
  int64_t column = 0;
  if constexpr (kWidth == 16) {
    for (; column + 4 * kWidth <= panel.columns; column += 4 * kWidth) {
      MultiplyStrip<6, 4>(Lanes<Wide>(), panel, begin, end, column);
    }
  }
  for (; column + 2 * kWidth <= panel.columns; column += 2 * kWidth) {
    MultiplyStrip<6, 2>(Lanes<Wide>(), panel, begin, end, column);
  }
  for (; column < panel.columns; column += kWidth) {
    const Lanes<Wide, true> lanes{static_cast<size_t>(std::min(kWidth, panel.columns - column))};
    MultiplyStrip<8, 1>(lanes, panel, begin, end, column);
  }
}

// A result with few columns, such as logits, would leave half of the lanes idle. Each column uses
// two lanes instead, for the even and the odd terms of its sum.
void MultiplyNarrowPanel(const Panel& panel, int64_t rows) {
  using FullLanes = Lanes<Wide>;
  constexpr int64_t kWidth = FullLanes::kWidth;
  HWY_ALIGN float right[kPanelDepth / 2 * kWidth] = {};
  for (int64_t k = 0; k < panel.inner; ++k) {
    for (int64_t c = 0; c < panel.columns; ++c)
      right[k / 2 * kWidth + 2 * c + k % 2] = panel.right[k * panel.right_stride + c];
  }
  HWY_ALIGN float partial_sums[kBlockRows * kWidth];
  MultiplyStrip<8, 1, /*kPairs=*/true>(FullLanes(),
                                       {.left = {panel.left.data, panel.left.row_stride, 2},
                                        .right = right,
                                        .inner = panel.inner / 2,
                                        .right_stride = kWidth,
                                        .out_stride = kWidth,
                                        .out = partial_sums,
                                        .prefetcher = panel.prefetcher},
                                       0, rows, 0);
  const Lanes<Wide, true> lanes{static_cast<size_t>(panel.columns)};
  for (int64_t row = 0; row < rows; ++row) {
    const auto both = hn::Load(Wide(), partial_sums + row * kWidth);
    const auto sums = hn::ConcatEven(Wide(), both, both) + hn::ConcatOdd(Wide(), both, both);
    float* out = panel.out + row * panel.out_stride;
    lanes.Store(panel.accumulate ? sums + lanes.Load(out) : sums, out);
  }
}

// Copies a block to `to` with contiguous rows.
void PackBlock(const float* from, int64_t stride, int64_t rows, int64_t columns, float* to) {
  for (int64_t row = 0; row < rows; ++row, from += stride, to += columns) {
    ForEachVector(columns, [&](auto lanes, int64_t c)
                               HWY_ATTR { lanes.Store(lanes.Load(from + c), to + c); });
  }
}

// Requires the right-hand side's rows to be contiguous. The rows of a wide matrix map to the same
// few cache sets, so its blocks are packed first.
void MultiplyRows(const Gemm& args, int64_t slice, int64_t begin, int64_t end) {
  constexpr int64_t kPanelWidth = 64;
  constexpr int64_t kTileWidth = Lanes<Wide>::kWidth == 16 ? 64 : 2 * Lanes<Wide>::kWidth;
  HWY_ALIGN float packed_right[kPanelDepth * kPanelWidth];
  HWY_ALIGN float packed_left[kPanelDepth * kBlockRows];
  const int64_t rows = end - begin;
  const bool packs_right = args.columns > 2 * kPanelWidth && rows > 24;
  const bool packs_left = args.columns > 2 * kPanelWidth && args.left.row_stride == 1;
  const int64_t first = slice * args.slice;
  const int64_t last = std::min(args.inner, first + args.slice);
  for (int64_t k = first; k < last; k += kPanelDepth) {
    BlockPrefetcher prefetcher = PrefetchNextPanel(
        args, slice, begin, k, kPanelDepth, CeilDiv(rows, 8) * CeilDiv(args.columns, kTileWidth));
    Panel panel = {.left = {args.left.at(begin, k), args.left.row_stride, args.left.column_stride},
                   .inner = std::min(kPanelDepth, last - k),
                   .out_stride = args.columns,
                   .accumulate = k > first,
                   .prefetcher = &prefetcher};
    if (packs_left) {
      PackBlock(panel.left.data, panel.left.column_stride, panel.inner, rows, packed_left);
      panel.left = {packed_left, 1, rows};
    }
    for (int64_t column = 0; column < args.columns; column += kPanelWidth) {
      panel.columns = std::min(kPanelWidth, args.columns - column);
      if (packs_right)
        PackBlock(args.right.at(k, column), args.right.row_stride, panel.inner, panel.columns,
                  packed_right);
      panel.right = packs_right ? packed_right : args.right.at(k, column);
      panel.right_stride = packs_right ? panel.columns : args.right.row_stride;
      panel.out = args.out + (slice * args.rows + begin) * args.columns + column;
      const bool is_narrow = 2 * panel.columns <= Lanes<Wide>::kWidth &&
                             panel.left.column_stride == 1 && panel.inner % 2 == 0 &&
                             panel.inner >= 32 && rows > 24;
      is_narrow ? MultiplyNarrowPanel(panel, rows) : MultiplyPanel(panel, 0, rows);
    }
  }
}

#if HWY_TARGET == HWY_AVX2

// After ReLU and dropout, half to three quarters of a hidden layer is zero. Skipping those terms
// leaves each sum's order, and so its bits, unchanged. A nonzero term then costs a load per
// multiply-add, which only 256-bit vectors sustain at full rate.
constexpr int64_t kMaskBits = 64;
constexpr int kSparseVectors = 8;
constexpr int64_t kSparseWidth = kSparseVectors * Lanes<Wide>::kWidth;

// Sets bit k of masks[r] if left(r, k) is not zero, where `left` has contiguous rows.
void FindNonzerosByRow(StridedMatrix left, int64_t rows, int64_t inner, uint64_t* masks) {
  for (int64_t row = 0; row < rows; ++row) {
    uint64_t zeros = 0;
    ForEachVector(inner, [&](auto lanes, int64_t k) HWY_ATTR {
      zeros |= hn::BitsFromMask(Wide(), hn::Eq(lanes.Load(left.at(row, k)), hn::Zero(Wide()))) << k;
    });
    masks[row] = ~zeros & (~uint64_t{0} >> (kMaskBits - inner));
  }
}

// The same, where `left` has contiguous columns.
void FindNonzerosByColumn(StridedMatrix left, int64_t rows, int64_t inner, uint64_t* masks) {
  const hn::RebindToUnsigned<Wide> du;
  ForEachVector(rows, [&](auto lanes, int64_t first) HWY_ATTR {
    HWY_ALIGN uint32_t zeros[2][Lanes<Wide>::kWidth];
    for (int64_t half = 0; half < 2; ++half) {
      auto bits = hn::Zero(du);
      for (int64_t k = std::min(inner, 32 * half + 32) - 1; k >= 32 * half; --k) {
        const auto is_zero = hn::Eq(lanes.Load(left.at(first, k)), hn::Zero(Wide()));
        bits = bits + bits - hn::VecFromMask(du, hn::RebindMask(du, is_zero));
      }
      hn::Store(bits, du, zeros[half]);
    }
    for (size_t i = 0; i < lanes.count; ++i) {
      masks[first + i] =
          ~(zeros[0][i] | uint64_t{zeros[1][i]} << 32) & (~uint64_t{0} >> (kMaskBits - inner));
    }
  });
}

// `panel.right` is packed, and kSparseWidth wide.
template <bool kAccumulate>
HWY_NOINLINE void MultiplySparsePanel(const Panel panel, const uint64_t* masks, int64_t rows) {
  using L = Lanes<Wide>;
  for (int64_t row = 0; row < rows; ++row) {
    float* out = panel.out + row * panel.out_stride;
    const float* left = panel.left.at(row, 0);
    L::V sums[kSparseVectors];
    HWY_UNROLL(8) for (int v = 0; v < kSparseVectors; ++v) {
      sums[v] = kAccumulate ? L().Load(out + v * L::kWidth) : L::Splat(0);
    }
    HWY_UNROLL(4) for (int v = 0; v < kSparseVectors; v += 2) {
      hwy::Prefetch(out + 2 * panel.out_stride + v * L::kWidth);
    }
    panel.prefetcher->Step();
    for (uint64_t mask = masks[row]; mask != 0; mask &= mask - 1) {
      const int64_t k = std::countr_zero(mask);
      const auto value = L::Splat(left[k * panel.left.column_stride]);
      const float* right = panel.right + k * kSparseWidth;
      HWY_UNROLL(8) for (int v = 0; v < kSparseVectors; ++v) {
        sums[v] = hn::MulAdd(value, L().Load(right + v * L::kWidth), sums[v]);
      }
    }
    HWY_UNROLL(8) for (int v = 0; v < kSparseVectors; ++v) L().Store(sums[v], out + v * L::kWidth);
  }
}

void MultiplySparseRows(const Gemm& args, int64_t slice, int64_t begin, int64_t end) {
  HWY_ALIGN float packed_right[kMaskBits * kSparseWidth];
  HWY_ALIGN float packed_left[kMaskBits * kBlockRows];
  uint64_t masks[kBlockRows];
  const int64_t rows = end - begin;
  const int64_t first = slice * args.slice;
  const int64_t last = std::min(args.inner, first + args.slice);
  for (int64_t k = first; k < last; k += kMaskBits) {
    BlockPrefetcher prefetcher =
        PrefetchNextPanel(args, slice, begin, k, kMaskBits, rows * args.columns / kSparseWidth);
    Panel panel = {.left = {args.left.at(begin, k), args.left.row_stride, args.left.column_stride},
                   .right = packed_right,
                   .inner = std::min(kMaskBits, last - k),
                   .out_stride = args.columns,
                   .prefetcher = &prefetcher};
    if (args.left.column_stride == 1) {
      if (args.left.row_stride > kMaskBits) {
        PackBlock(panel.left.data, panel.left.row_stride, rows, panel.inner, packed_left);
        panel.left = {packed_left, panel.inner, 1};
      }
      FindNonzerosByRow(panel.left, rows, panel.inner, masks);
    } else {
      if (args.left.column_stride > kBlockRows) {
        PackBlock(panel.left.data, panel.left.column_stride, panel.inner, rows, packed_left);
        panel.left = {packed_left, 1, rows};
      }
      FindNonzerosByColumn(panel.left, rows, panel.inner, masks);
    }
    for (int64_t column = 0; column < args.columns; column += kSparseWidth) {
      PackBlock(args.right.at(k, column), args.right.row_stride, panel.inner, kSparseWidth,
                packed_right);
      panel.out = args.out + (slice * args.rows + begin) * args.columns + column;
      k > first ? MultiplySparsePanel<true>(panel, masks, rows)
                : MultiplySparsePanel<false>(panel, masks, rows);
    }
  }
}

// Decides from the shape and from a sample of the left-hand side.
bool PrefersSparseProduct(const Gemm& args, int64_t slice, int64_t begin, int64_t end) {
  constexpr int64_t kSampleSide = 16;
  constexpr double kMaxDensity = 0.65;
  const int64_t first = slice * args.slice;
  if (args.columns % kSparseWidth != 0 || end - begin < 2 * kSampleSide ||
      std::min(args.slice, args.inner - first) < 2 * kSampleSide ||
      (args.left.row_stride != 1 && args.left.column_stride != 1))
    return false;
  int64_t nonzero_count = 0;
  for (int64_t row = begin; row < begin + kSampleSide; ++row) {
    for (int64_t k = first; k < first + kSampleSide; ++k)
      nonzero_count += *args.left.at(row, k) != 0 ? 1 : 0;
  }
  return static_cast<double>(nonzero_count) < kMaxDensity * kSampleSide * kSampleSide;
}

#endif  // HWY_TARGET == HWY_AVX2

void MultiplyBlock(const Gemm& args, int64_t slice, int64_t begin, int64_t end) {
#if HWY_TARGET == HWY_AVX2
  if (PrefersSparseProduct(args, slice, begin, end))
    return MultiplySparseRows(args, slice, begin, end);
#endif
  MultiplyRows(args, slice, begin, end);
}

// Copies the right-hand side into contiguous rows, in tiles that read whole cache lines.
void PackTransposed(const Gemm& args, float* out) {
  constexpr int64_t kTile = 16;
  const StridedMatrix right = args.right;
  for (int64_t first = 0; first < args.columns; first += kTile) {
    const int64_t count = std::min(kTile, args.columns - first);
    for (int64_t k = 0; k < args.inner; ++k) {
      HWY_UNROLL(8)
      for (int64_t c = first; c < first + count; ++c) out[k * args.columns + c] = *right.at(k, c);
    }
  }
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(MultiplyBlock);
HWY_EXPORT(PackTransposed);

void RunOnCpu(const Gemm& args) {
  const auto results = static_cast<double>(args.rows * args.columns);
  WorkMeter::Record(
      {.flops = 2 * results * static_cast<double>(args.inner),
       .bytes = 4 * (results + static_cast<double>((args.rows + args.columns) * args.inner))});
  Gemm packed = args;
  hwy::AlignedFreeUniquePtr<float[]> right;
  if (args.right.column_stride != 1) {
    right = hwy::AllocateAligned<float>(args.inner * args.columns);
    if (right == nullptr) throw std::bad_alloc();
    HWY_DYNAMIC_DISPATCH(PackTransposed)(args, right.get());
    packed.right = {right.get(), args.columns, 1};
  }
  constexpr int64_t kBlockRows = Gemm::kBlockRows;
  const int64_t blocks = CeilDiv(args.rows, kBlockRows);
  ParallelFor(blocks * CeilDiv(args.inner, args.slice), 1, [&](int64_t task, int64_t /*end*/) {
    const int64_t begin = task % blocks * kBlockRows;
    HWY_DYNAMIC_DISPATCH(MultiplyBlock)(packed, task / blocks, begin,
                                        std::min(args.rows, begin + kBlockRows));
  });
}

}  // namespace augbench::kernels
#endif
