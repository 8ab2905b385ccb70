#include "reports/tables/chain_trace.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "gnn/data/jackknife.h"

namespace augbench {
namespace {

constexpr const char* kEpochCurve = "epoch";

bool HasSkippedEpochs(const TrainResult& outcome) {
  return outcome.curves.contains(kEpochCurve) &&
         std::ssize(outcome.curves.at(kEpochCurve)) < outcome.epochs;
}

std::vector<std::string> ListMethodCurves(const TrainResult& outcome) {
  constexpr std::array<std::string_view, 4> kCommonCurves = {kEpochCurve, "loss", "validation",
                                                             kTestJackknife};
  std::vector<std::string> names;
  if (!outcome.curves.contains(kEpochCurve)) return names;
  for (const auto& [name, values] : outcome.curves) {
    if (!std::ranges::contains(kCommonCurves, name) &&
        values.size() == outcome.curves.at(kEpochCurve).size() &&
        std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
      names.push_back(name);
  }
  return names;
}

}  // namespace

std::optional<EpochCounts> ComputeEpochCounts(std::span<const RunRecord> runs) {
  if (std::ranges::none_of(runs, HasSkippedEpochs, &RunRecord::outcome)) return std::nullopt;
  EpochCounts sums;
  double run_count = 0;
  for (const RunRecord& run : runs) {
    if (!run.outcome.curves.contains(kEpochCurve)) continue;
    sums.update_count += static_cast<double>(run.outcome.curves.at(kEpochCurve).size());
    sums.epoch_count += static_cast<double>(run.outcome.epochs);
    ++run_count;
  }
  return EpochCounts{sums.update_count / run_count, sums.epoch_count / run_count};
}

bool HasChain(const TrainResult& outcome) {
  return HasSkippedEpochs(outcome) || !ListMethodCurves(outcome).empty();
}

ChainTrace ComputeChainTrace(const TrainResult& outcome) {
  constexpr int64_t kMaxPointCount = 200;
  ChainTrace trace;
  if (!outcome.curves.contains(kEpochCurve)) return trace;
  const std::vector<float>& update_epochs = outcome.curves.at(kEpochCurve);
  const std::vector<std::string> names = ListMethodCurves(outcome);
  const int64_t point_count = std::min(outcome.epochs, kMaxPointCount);
  for (int64_t point = 1; point <= point_count; ++point) {
    const double epoch = std::floor(static_cast<double>(outcome.epochs) * point / point_count);
    const size_t update_count =
        std::ranges::upper_bound(update_epochs, epoch) - update_epochs.begin();
    trace.update_fraction.push_back({epoch, update_count / epoch});
    for (const std::string& name : names) {
      trace.method_curves[name].push_back(
          {epoch, update_count == 0 ? 0.0 : outcome.curves.at(name)[update_count - 1]});
    }
  }
  return trace;
}

}  // namespace augbench
