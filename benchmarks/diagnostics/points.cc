#include "benchmarks/diagnostics/points.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace augbench {

std::vector<double> Points::ComputeSquaredDistances(int64_t point) const {
  std::vector<double> distances(count());
  for (int64_t other = 0; other < count(); ++other) {
    for (int64_t axis = 0; axis < width; ++axis) {
      distances[other] += std::pow(values[other * width + axis] - values[point * width + axis], 2);
    }
  }
  return distances;
}

double ComputeSilhouette(const Points& points, std::span<const int32_t> labels) {
  std::map<int32_t, double> sizes;
  for (const int32_t label : labels) ++sizes[label];
  if (sizes.size() < 2) return 0;

  double total = 0;
  for (int64_t point = 0; point < points.count(); ++point) {
    const int32_t point_label = labels[point];
    if (sizes[point_label] == 1) continue;
    const std::vector<double> squares = points.ComputeSquaredDistances(point);
    std::map<int32_t, double> sums;
    for (size_t other = 0; other < labels.size(); ++other)
      sums[labels[other]] += std::sqrt(squares[other]);
    const double intra_distance = sums[point_label] / (sizes[point_label] - 1);
    double nearest_distance = INFINITY;
    for (const auto& [label, sum] : sums) {
      if (label != point_label) nearest_distance = std::min(nearest_distance, sum / sizes[label]);
    }
    if (intra_distance != nearest_distance)
      total += (nearest_distance - intra_distance) / std::max(intra_distance, nearest_distance);
  }
  return total / static_cast<double>(points.count());
}

}  // namespace augbench
