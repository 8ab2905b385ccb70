#include "datasets/raw_features.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_cat.h"

namespace augbench {
namespace {

bool IsExactAsFloat(double value) {
  return std::isnan(value) || (std::abs(value) <= std::numeric_limits<float>::max() &&
                               static_cast<float>(value) == value);
}

}  // namespace

void RawColumn::SetNumbers(std::span<const double> values) {
  sparse = 2 * std::ranges::count(values, 0) > std::ssize(values);
  std::vector<double> nonzero_values;
  if (sparse) {
    for (int32_t node = 0; node < std::ssize(values); ++node) {
      if (values[node] == 0) continue;
      nodes.push_back(node);
      nonzero_values.push_back(values[node]);
    }
    values = nonzero_values;
  }
  if (std::ranges::all_of(values, IsExactAsFloat)) {
    floats.assign(values.begin(), values.end());
  } else {
    doubles.assign(values.begin(), values.end());
  }
}

double RawColumn::GetValue(int32_t node) const {
  if (kind == Kind::kCategory) {
    return codes[node] == kMissingCategory ? std::numeric_limits<double>::quiet_NaN() : codes[node];
  }
  if (!sparse) return stored_value(node);
  const auto found = std::ranges::lower_bound(nodes, node);
  return found != nodes.end() && *found == node ? stored_value(found - nodes.begin()) : 0;
}

int64_t RawColumn::CountMissing() const {
  const auto is_nan = [](auto value) { return std::isnan(value); };
  return std::ranges::count(codes, kMissingCategory) + std::ranges::count_if(floats, is_nan) +
         std::ranges::count_if(doubles, is_nan);
}

void AppendMatrixColumns(const std::string& source, const std::string& name,
                         std::span<const double> matrix, std::span<const int32_t> node_of_row,
                         RawFeatures& features) {
  constexpr size_t kTileWidth = 8;  // columns transposed together, to use each cache line read
  const size_t row_count = node_of_row.size();
  const size_t width = matrix.size() / row_count;
  std::vector<double> tile(std::min(width, kTileWidth) * row_count);
  for (size_t first = 0; first < width; first += kTileWidth) {
    const size_t count = std::min(kTileWidth, width - first);
    for (size_t row = 0; row < row_count; ++row) {
      for (size_t i = 0; i < count; ++i) {
        tile[i * row_count + node_of_row[row]] = matrix[row * width + first + i];
      }
    }
    for (size_t i = 0; i < count; ++i) {
      features.push_back({.source = source, .name = absl::StrCat(name, ":", first + i)});
      features.back().SetNumbers(std::span(tile).subspan(i * row_count, row_count));
    }
  }
}

void AppendSparseColumns(const std::string& source, const std::string& name,
                         const FeatureMatrix& matrix, RawColumn::Kind kind, RawFeatures& features) {
  const size_t first = features.size();
  features.reserve(first + matrix.positions.width);
  for (int32_t column = 0; column < matrix.positions.width; ++column) {
    features.push_back(
        {.source = source, .name = absl::StrCat(name, ":", column), .kind = kind, .sparse = true});
  }
  const float* value = matrix.values.data();
  for (int32_t node = 0; node < matrix.positions.height(); ++node) {
    for (const int32_t column : matrix.positions.row(node)) {
      features[first + column].nodes.push_back(node);
      features[first + column].floats.push_back(*value++);
    }
  }
}

}  // namespace augbench
