#include "gnn/ops/bit_matrix.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/sum.h>

#include <algorithm>
#include <functional>

#include "gnn/kernels/bit_gemm.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

constexpr int64_t kWordBits = kernels::BitsView::kWordBits;
// The number of slices of a wide matrix, which has too few rows to parallelize over.
constexpr int64_t kSlices = 8;

}  // namespace

bool BitMatrix::CanRepresent(const FeatureMatrix& matrix) {
  const std::vector<int64_t>& offsets = matrix.positions.offsets;
  for (int32_t row = 0; row < matrix.positions.height(); ++row) {
    const auto last = matrix.values.begin() + offsets[row + 1];
    if (std::adjacent_find(matrix.values.begin() + offsets[row], last, std::not_equal_to()) != last)
      return false;
  }
  return true;
}

BitMatrix::BitMatrix(const FeatureMatrix& matrix, bool transpose)
    : transposed_(transpose),
      height_(transpose ? matrix.positions.width : matrix.positions.height()),
      width_(transpose ? matrix.positions.height() : matrix.positions.width),
      words_(height_ * kernels::CeilDiv(width_, kWordBits)),
      scales_(matrix.positions.height()) {
  const Csr& positions = matrix.positions;
  const auto set = [words = words_.data(), height = height_](uint64_t row, uint64_t column) {
    words[column / kWordBits * height + row] |= uint64_t{1} << column % kWordBits;
  };
  for (int32_t row = 0; row < positions.height(); ++row) {
    if (!positions.row(row).empty()) scales_[row] = matrix.values[positions.offsets[row]];
    for (const int32_t column : positions.row(row)) transpose ? set(column, row) : set(row, column);
  }
}

void BitMatrix::MultiplyInto(const at::Tensor& x, const at::Tensor& out, double dropout,
                             const DeviceRng& rng) const {
  TORCH_CHECK(x.size(0) == width_, "cannot multiply ", width_, " columns by ", x.sizes());
  kernels::BitsView bits = {words_.data(), height_, width_};
  const float* scales = scales_.data();
  std::vector<uint64_t> kept;
  std::vector<float> rescaled;
  if (dropout > 0 && !rng.is_disabled()) {
    const auto rate = static_cast<float>(dropout);
    kept.resize(words_.size());
    RunOnCpu(kernels::DropBits{bits, transposed_, rate, rng.step_key(), kept.data()});
    for (const float scale : scales_) rescaled.push_back(scale / (1 - rate));
    bits.words = kept.data();
    scales = rescaled.data();
  }
  const int64_t slice = kernels::CeilDiv(bits.words_per_row(), width_ > height_ ? kSlices : 1);
  const int64_t slices = kernels::CeilDiv(bits.words_per_row(), slice);
  at::Tensor sum = out;
  const at::Tensor parts = slices == 1 ? out : at::empty({slices, height_, x.size(1)});
  RunOnCpu(kernels::BitGemm{.matrix = bits,
                            .row_scale = transposed_ ? nullptr : scales,
                            .column_scale = transposed_ ? scales : nullptr,
                            .input = GetDataPointer(x),
                            .width = x.size(1),
                            .slice = slice,
                            .out = GetDataPointer(parts)});
  if (slices > 1) at::sum_out(sum, parts, 0);
}

}  // namespace augbench
