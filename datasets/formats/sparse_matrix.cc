#include "datasets/formats/sparse_matrix.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "datasets/errors.h"

namespace augbench {

namespace {

// Sorts each row and removes repeats and the diagonal.
void SimplifyRows(Csr& adjacency) {
  int64_t begin = 0;
  int64_t kept = 0;
  for (int32_t node = 0; node < adjacency.height(); ++node) {
    const std::span row(adjacency.columns.begin() + begin,
                        adjacency.columns.begin() + adjacency.offsets[node + 1]);
    if (!std::ranges::is_sorted(row)) std::ranges::sort(row);
    int32_t previous = -1;
    for (const int32_t column : row) {
      if (std::exchange(previous, column) != column && column != node)
        adjacency.columns[kept++] = column;
    }
    begin = std::exchange(adjacency.offsets[node + 1], kept);
  }
  adjacency.columns.resize(kept);
}

// With sorted rows, the transposed entries are visited in storage order.
bool IsSymmetric(const Csr& adjacency) {
  std::vector<int64_t> next = adjacency.offsets;
  for (int32_t node = 0; node < adjacency.height(); ++node) {
    for (const int32_t other : adjacency.row(node)) {
      const int64_t entry = next[other]++;
      if (entry == adjacency.offsets[other + 1] || adjacency.columns[entry] != node) return false;
    }
  }
  return true;
}

// Afterwards the columns whose sum is not 0 first appear in ascending order. Others may be lost.
void SortColumns(const std::vector<float>& sums, std::span<int32_t> row) {
  // A row that fills a sixteenth of the width is scanned faster than it is sorted.
  if (row.size() * 16 < sums.size()) return std::sort(row.begin(), row.end());
  size_t found = 0;
  for (int32_t column = 0; column < std::ssize(sums) && found < row.size(); ++column) {
    row[found] = column;
    found += sums[column] != 0 ? 1 : 0;
  }
}

}  // namespace

absl::StatusOr<Csr> SymmetrizeAdjacency(Csr adjacency) {
  if (adjacency.width != adjacency.height()) {
    return MalformedInputError("adj is ", adjacency.height(), " by ", adjacency.width,
                               ", not square");
  }
  SimplifyRows(adjacency);
  if (IsSymmetric(adjacency)) return adjacency;
  std::vector<Edge> edges;
  edges.reserve(adjacency.entries());
  for (int32_t source = 0; source < adjacency.height(); ++source) {
    for (const int32_t target : adjacency.row(source)) edges.push_back({source, target});
  }
  return BuildUndirectedGraph(adjacency.height(), edges);
}

absl::Status CheckFeatureCount(int64_t width) {
  if (width < 1) return MalformedInputError("has no features");
  if (width > kMaxFeatures)
    return MalformedInputError("has ", width, " features; the limit is ", kMaxFeatures);
  return absl::OkStatus();
}

absl::StatusOr<Csr> MakeCheckedCsr(std::span<const int64_t> shape, std::vector<int64_t> indptr,
                                   std::vector<int32_t> indices) {
  const auto in_range = [](int64_t extent) {
    return extent > 0 && extent < std::numeric_limits<int32_t>::max();
  };
  if (shape.size() != 2 || !std::ranges::all_of(shape, in_range)) {
    return MalformedInputError("the shape must be two positive 32-bit numbers");
  }
  if (std::ssize(indptr) != shape[0] + 1) {
    return MalformedInputError("has ", shape[0], " rows, but indptr has ", indptr.size(),
                               " elements");
  }
  if (indptr.front() != 0 || indptr.back() != std::ssize(indices) ||
      !std::ranges::is_sorted(indptr)) {
    return MalformedInputError("indptr must be non-decreasing from 0 to the number of indices, ",
                               indices.size());
  }
  for (const int32_t column : indices) {
    if (column < 0 || column >= shape[1]) {
      return MalformedInputError("has ", shape[1], " columns, but an entry in column ", column);
    }
  }
  return Csr{static_cast<int32_t>(shape[1]), std::move(indptr), std::move(indices)};
}

absl::StatusOr<FeatureMatrix> MakeFeatureMatrix(Csr positions, std::vector<float> values) {
  RETURN_IF_ERROR(CheckFeatureCount(positions.width));
  if (std::ssize(values) != positions.entries()) {
    return MalformedInputError("has ", positions.entries(), " indices, but ", values.size(),
                               " values");
  }
  std::vector<int32_t>& columns = positions.columns;
  std::vector<float> sums(positions.width);  // all zero between rows
  int64_t begin = 0;
  int64_t kept = 0;
  for (int64_t& end : std::span(positions.offsets).subspan(1)) {
    for (int64_t entry = begin; entry < end; ++entry) sums[columns[entry]] += values[entry];
    const std::span row(columns.begin() + begin, columns.begin() + end);
    if (!std::ranges::is_sorted(row)) SortColumns(sums, row);
    for (const int32_t column : row) {
      if (sums[column] == 0) continue;
      if (!std::isfinite(sums[column]))
        return MalformedInputError("repeats in column ", column,
                                   " add up to more than a 32-bit float holds");
      columns[kept] = column;
      values[kept++] = std::exchange(sums[column], 0);
    }
    begin = std::exchange(end, kept);
  }
  columns.resize(kept);
  values.resize(kept);
  return FeatureMatrix{std::move(positions), std::move(values)};
}

void AppendNonZeros(std::span<const float> row, FeatureMatrix& features) {
  for (int32_t column = 0; column < std::ssize(row); ++column) {
    if (row[column] == 0) continue;
    features.positions.columns.push_back(column);
    features.values.push_back(row[column]);
  }
}

void NormalizeRows(FeatureMatrix& features) {
  const std::vector<int64_t>& offsets = features.positions.offsets;
  for (int32_t node = 0; node < features.positions.height(); ++node) {
    const std::span row(features.values.begin() + offsets[node],
                        features.values.begin() + offsets[node + 1]);
    const auto sum = static_cast<float>(std::accumulate(row.begin(), row.end(), 0.0));
    for (float& value : row) value /= std::max(sum, 1.0F);
  }
}

}  // namespace augbench
