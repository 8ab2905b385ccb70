#include "benchmarks/speed/workloads.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include "absl/strings/match.h"
#include "benchmarks/grid/grid_loader.h"
#include "benchmarks/grid/selection.h"
#include "benchmarks/runner/plan.h"
#include "benchmarks/search/search_space.h"
#include "benchmarks/training/registry.h"
#include "datasets/load.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

absl::StatusOr<std::map<std::string, std::vector<ExperimentConfig>>> GroupCellsByGrid() {
  const Registry registry = {GetModelSpecs(), GetMethodSpecs()};
  std::map<std::string, std::vector<ExperimentConfig>> grids;
  for (const std::string& name : ListBuiltInGrids()) {
    if (!absl::StrContains(name, "table")) continue;
    ASSIGN_OR_RETURN(grids[name], SelectCells({.grid = name}, registry));
    std::erase_if(grids[name],
                  [](const ExperimentConfig& cell) { return !IsDatasetAvailable(cell.dataset); });
  }
  ASSIGN_OR_RETURN(const Dataset cora, LoadDataset("cora"));
  std::vector<std::string> notes;
  ASSIGN_OR_RETURN(
      const SearchSpace space,
      SearchSpace::Create({}, cora, Metric::kAccuracy, registry, /*uses_defaults=*/false, notes));
  // Its initial candidates, and ten observations of each method on the first.
  std::vector<ExperimentConfig>& trials = grids["tune"] =
      space.ListInitialCandidates(space.groups().back());
  for (ExperimentConfig& trial : trials) trial.repeats = ListRepeats({.seeds = 1});
  for (const Arm& arm : space.ListArms(trials.front(), /*trial_count=*/1))
    trials.emplace_back(arm.trials.front()).repeats = ListRepeats({.seeds = 10});
  return grids;
}

}  // namespace

absl::StatusOr<std::vector<TrainingWorkload>> ListWorkloads() {
  ASSIGN_OR_RETURN(const auto grids, GroupCellsByGrid());
  std::map<std::tuple<std::string, const ModelSpec*, const MethodSpec*>, TrainingWorkload>
      workloads;
  for (const auto& [grid, cells] : grids) {
    ASSIGN_OR_RETURN(
        const Plan plan,
        MakePlan(cells, {.load = [](const std::string& name) { return LoadDataset(name); }}));
    for (const PlannedCell& planned : plan.cells) {
      const ExperimentConfig& cell = planned.cell;
      const double seconds =
          planned.seconds * static_cast<double>(CountRuns(planned, RunAction::kTrain));
      TrainingWorkload& workload = workloads[{cell.dataset, cell.model, cell.method}];
      workload.seconds[grid] += seconds;
      if (seconds < workload.heaviest_seconds) continue;
      workload.heaviest = cell;
      workload.heaviest_seconds = seconds;
    }
  }
  std::vector<TrainingWorkload> listed;
  listed.reserve(workloads.size());
  for (auto& [key, workload] : workloads) listed.push_back(std::move(workload));
  return listed;
}

void RankByTimeFraction(std::vector<TrainingWorkload>& workloads) {
  std::map<std::string, double> totals;
  for (const TrainingWorkload& workload : workloads) {
    for (const auto& [grid, seconds] : workload.seconds)
      totals[grid] += seconds * workload.correction;
  }
  for (TrainingWorkload& workload : workloads) {
    workload.time_fraction = 0;
    for (const auto& [grid, seconds] : workload.seconds)
      workload.time_fraction +=
          seconds * workload.correction / totals[grid] / static_cast<double>(totals.size());
  }
  std::ranges::sort(workloads, std::greater(), &TrainingWorkload::time_fraction);
}

}  // namespace augbench
