#include "benchmarks/speed/peaks.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/mkldnn_linear.h>
#include <ATen/ops/ones.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "gnn/ops/linear.h"

namespace augbench {

namespace {

// A working set in the L2 cache, which is the best case for gathered rows.
constexpr double kL2CacheBytes = 256 << 10;

template <class Task>
double MeasurePeakRate(double amount, const Task& task) {
  using Clock = std::chrono::steady_clock;
  double best = 0;
  for (const auto end = Clock::now() + std::chrono::milliseconds(150);
       Clock::now() < end || best == 0;) {
    const auto start = Clock::now();
    task();
    best = std::max(best, amount / std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

// Returns the higher bandwidth of two read-only loops. A small matrix is read several times.
double MeasureReadBandwidth(int64_t bytes) {
  constexpr int64_t kWidth = 64;
  const int64_t repeats = std::max<int64_t>(1, (8 << 20) / bytes);
  const at::Tensor matrix = at::ones({bytes / 4 / kWidth, kWidth});
  const at::Tensor row = at::ones({1, 1}).expand({1, matrix.size(0)});
  const at::Tensor sums = at::empty({1, kWidth});
  const auto rate = [&](const auto& read) {
    return MeasurePeakRate(static_cast<double>(bytes * repeats), [&] {
      for (int64_t i = 0; i < repeats; ++i) read();
    });
  };
  const auto search = [&] {
    constexpr int kAbsentByte = 1;
    TORCH_CHECK(std::memchr(matrix.data_ptr(), kAbsentByte, bytes) == nullptr);
  };
  return std::max(rate([&] { LinearInto(row, matrix, sums); }), rate(search));
}

}  // namespace

Roofline Roofline::Measure() {
  Roofline roofline;
  constexpr int64_t kSide = 960;
  constexpr double kFlops = 2.0 * kSide * kSide * kSide;
  const at::Tensor x = at::ones({kSide, kSide});
  const at::Tensor out = at::empty(x.sizes());
  roofline.flops_per_second_ = std::max(
      MeasurePeakRate(kFlops, [&] { LinearInto(x, x, out); }),
      MeasurePeakRate(kFlops, [blocked = x.to_mkldnn()] { at::mkldnn_linear(blocked, blocked); }));
  for (auto bytes = static_cast<int64_t>(kL2CacheBytes); bytes <= 256 << 20; bytes *= 2)
    roofline.levels_.push_back({static_cast<double>(bytes), MeasureReadBandwidth(bytes)});
  return roofline;
}

// Takes the maximum over the nearest smaller size and all larger ones, so that timing noise can
// only lower the bound.
double Roofline::GetBandwidth(double bytes) const {
  double best = 0;
  for (const Level& level : levels_) {
    if (2 * level.bytes > bytes || &level == &levels_.back())
      best = std::max(best, level.bytes_per_second);
  }
  return best;
}

double Roofline::ComputeRooflineSeconds(const Work& work) const {
  return std::max({work.flops / flops_per_second_, work.bytes / GetBandwidth(work.bytes),
                   work.gathered_bytes / GetBandwidth(kL2CacheBytes)});
}

}  // namespace augbench
