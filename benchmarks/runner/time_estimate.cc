#include "benchmarks/runner/time_estimate.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include "absl/strings/str_cat.h"
#include "benchmarks/runner/epoch_timing.h"
#include "benchmarks/runner/memory.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

// The cells of one dataset, model and method.
struct CellGroup {
  std::string name;
  std::vector<size_t> cell_indices;
  double pending_seconds = 0;
  std::optional<double> correction;  // measured over estimated time
};

double GetPendingSeconds(const PlannedCell& cell) {
  return cell.seconds * static_cast<double>(CountRuns(cell, RunAction::kTrain));
}

// The most expensive group comes first.
std::vector<CellGroup> GroupCells(const Plan& plan) {
  std::map<std::string, CellGroup> by_name;
  for (size_t index = 0; index < plan.cells.size(); ++index) {
    const RunRecord& record = plan.cells[index].record;
    const std::string name = absl::StrCat(record.dataset, " ", record.model, " ", record.method);
    CellGroup& group = by_name.try_emplace(name, name).first->second;
    group.cell_indices.push_back(index);
    group.pending_seconds += GetPendingSeconds(plan.cells[index]);
  }
  std::vector<CellGroup> groups;
  groups.reserve(by_name.size());
  for (auto& [name, group] : by_name) groups.push_back(std::move(group));
  std::ranges::stable_sort(groups, std::greater(), &CellGroup::pending_seconds);
  return groups;
}

absl::StatusOr<std::optional<double>> ReadMeanSeconds(const PlannedCell& cell, const Store& store,
                                                      const std::string& hardware) {
  constexpr size_t kMaxKeys = 10;
  std::vector<std::string> keys;
  for (const PlannedRun& run : cell.runs) {
    if (run.action == RunAction::kSkip && keys.size() < kMaxKeys) keys.push_back(run.key);
  }
  double sum = 0;
  double count = 0;
  RETURN_IF_ERROR(store.ForEachRun(keys, Curves::kSkip, [&](const RunRecord& run) {
    if (run.hardware == hardware) {
      sum += run.train_seconds;
      ++count;
    }
    return absl::OkStatus();
  }));
  return sum > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<double> MeasureCorrection(const Plan& plan, const PlannedCell& cell,
                                        Trainer& trainer) {
  constexpr double kTimingSeconds = 0.5;
  const auto data = plan.dataset_cache->Get(cell.cell.dataset);
  if (!data.ok()) return std::nullopt;
  const double seconds = MeasureEpochSeconds(cell.cell, *data, kTimingSeconds, trainer).value_or(0);
  if (seconds == 0) return std::nullopt;
  return seconds / EstimateEpochSeconds(cell.cell, cell.size);
}

void TimeCostliestGroups(const Plan& plan, Trainer& trainer, double memory_bytes,
                         std::vector<CellGroup>& groups) {
  constexpr double kMinPendingSeconds = 600;
  constexpr double kMaxBudgetSeconds = 60;
  constexpr double kBudgetFraction = 0.01;
  const auto needs_timing = [&](const CellGroup& group) {
    const ExperimentConfig& cell = plan.cells[group.cell_indices.front()].cell;
    return !group.correction && group.pending_seconds > 0 && cell.model->is_neural &&
           !plan.load_errors.contains(cell.dataset);
  };
  double pending_seconds = 0;
  for (const CellGroup& group : groups)
    pending_seconds += needs_timing(group) ? group.pending_seconds : 0;
  if (pending_seconds < kMinPendingSeconds) return;
  const double deadline =
      GetSteadySeconds() + std::min(kMaxBudgetSeconds, kBudgetFraction * pending_seconds);
  for (CellGroup& group : groups) {
    if (!needs_timing(group) || GetSteadySeconds() >= deadline) continue;
    const size_t index = std::ranges::max(group.cell_indices, {}, [&](size_t cell_index) {
      return GetPendingSeconds(plan.cells[cell_index]);
    });
    const PlannedCell& cell = plan.cells[index];
    if (CheckFitsInMemory(EstimatePeakMemory(cell.cell, cell.size, cell.record.device),
                          memory_bytes)
            .ok())
      group.correction = MeasureCorrection(plan, cell, trainer);
  }
}

// The geometric mean; 1 if nothing was measured.
double ComputeMeanCorrection(const std::vector<CellGroup>& groups) {
  double log_sum = 0;
  double count = 0;
  for (const CellGroup& group : groups) {
    if (!group.correction) continue;
    log_sum += std::log(*group.correction);
    ++count;
  }
  return std::exp(log_sum / std::max(count, 1.0));
}

}  // namespace

absl::Status CalibrateEstimates(Plan& plan, const Store* store, Trainer& trainer,
                                double memory_bytes) {
  std::vector<CellGroup> groups = GroupCells(plan);
  std::map<size_t, double> stored_seconds;  // by cell index
  for (CellGroup& group : groups) {
    if (store == nullptr || group.pending_seconds == 0) continue;
    double measured = 0;
    double estimated = 0;
    for (const size_t index : group.cell_indices) {
      ASSIGN_OR_RETURN(const std::optional<double> seconds,
                       ReadMeanSeconds(plan.cells[index], *store, trainer.hardware()));
      if (!seconds) continue;
      stored_seconds[index] = *seconds;
      measured += *seconds;
      estimated += plan.cells[index].seconds;
    }
    if (estimated > 0) group.correction = measured / estimated;
  }
  TimeCostliestGroups(plan, trainer, memory_bytes, groups);

  const double mean_correction = ComputeMeanCorrection(groups);
  for (const CellGroup& group : groups) {
    for (const size_t index : group.cell_indices)
      plan.cells[index].seconds *= group.correction.value_or(mean_correction);
  }
  for (const auto& [index, seconds] : stored_seconds) plan.cells[index].seconds = seconds;
  return absl::OkStatus();
}

TimeEstimate EstimatePendingTime(const Plan& plan) {
  constexpr size_t kListedCount = 3;
  TimeEstimate estimate;
  for (const CellGroup& group : GroupCells(plan)) {
    estimate.seconds += group.pending_seconds;
    if (group.pending_seconds > 0 && estimate.costliest_cells.size() < kListedCount)
      estimate.costliest_cells.emplace_back(group.name, group.pending_seconds);
  }
  return estimate;
}

}  // namespace augbench
