#include <vector>

#include "gnn/kernels/row_loss.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gnn/kernels/row_loss_cpu.cc"
#include "hwy/foreach_target.h"
// Compiled once per target, so it must follow foreach_target.h.
#include "gnn/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace augbench::kernels::HWY_NAMESPACE {
namespace {

#include "gnn/kernels/row_loss_math.inc"

// Rows have too few classes to fill a vector, so tiles of rows are transposed to one row per lane.
constexpr int64_t kTileRows = 64;

void PackTile(const float* matrix, int64_t rows, int64_t classes, float* tile) {
  for (int64_t c = 0; c < classes; ++c) {
    HWY_UNROLL(4)
    for (int64_t r = 0; r < rows; ++r) tile[c * kTileRows + r] = matrix[r * classes + c];
  }
}

void UnpackTile(const float* tile, int64_t rows, int64_t classes, float* matrix) {
  for (int64_t c = 0; c < classes; ++c) {
    HWY_UNROLL(4)
    for (int64_t r = 0; r < rows; ++r) matrix[r * classes + c] = tile[c * kTileRows + r];
  }
}

void ComputeRowLosses(const RowLoss& args, int64_t begin, int64_t end) {
  const int64_t tile_size = args.classes * kTileRows;
  std::vector<float> tiles(4 * tile_size + kTileRows);
  float* logits = tiles.data();
  float* other = logits + tile_size;
  float* gradient = other + tile_size;
  float* other_gradient = gradient + tile_size;
  float* losses = other_gradient + tile_size;

  for (int64_t row = begin; row < end; row += kTileRows) {
    const int64_t rows = std::min(kTileRows, end - row);
    const int64_t offset = row * args.classes;
    PackTile(args.logits + offset, rows, args.classes, logits);
    if (args.other != nullptr) PackTile(args.other + offset, rows, args.classes, other);
    for (int64_t r = 0; r < rows; r += Lanes<Wide>::kWidth) {
      RowLossMath<Lanes<Wide>, kTileRows>::Run({args.kind, logits + r, other + r, args.rows,
                                                args.classes, losses + r, gradient + r,
                                                other_gradient + r});
    }
    std::copy_n(losses, rows, args.losses + row);
    UnpackTile(gradient, rows, args.classes, args.gradient + offset);
    if (args.other_gradient != nullptr) {
      UnpackTile(other_gradient, rows, args.classes, args.other_gradient + offset);
    }
  }
}

}  // namespace
}  // namespace augbench::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace augbench::kernels {

HWY_EXPORT(ComputeRowLosses);

void RunOnCpu(const RowLoss& args) {
  constexpr int64_t kBlockRows = 1024;
  ParallelFor(args.rows, kBlockRows, [&](int64_t begin, int64_t end) {
    HWY_DYNAMIC_DISPATCH(ComputeRowLosses)(args, begin, end);
  });
}

}  // namespace augbench::kernels
#endif
