#ifndef BENCHMARKS_DIAGNOSTICS_POINTS_H_
#define BENCHMARKS_DIAGNOSTICS_POINTS_H_

#include <cstdint>
#include <span>
#include <vector>

namespace augbench {

// A view of points in Euclidean space.
struct Points {
  std::span<const float> values;  // a row per point
  int64_t width;

  int64_t count() const { return std::ssize(values) / width; }
  std::vector<double> ComputeSquaredDistances(int64_t point) const;
};

// Rousseeuw's mean silhouette, from -1 to 1: how much nearer points are to their own class than to
// the next nearest class. A point that is alone in its class, or has no other class, counts as 0.
double ComputeSilhouette(const Points& points, std::span<const int32_t> labels);

}  // namespace augbench

#endif  // BENCHMARKS_DIAGNOSTICS_POINTS_H_
