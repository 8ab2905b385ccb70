#include "benchmarks/search/study.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "datasets/split_rule.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

absl::StatusOr<std::vector<CellResult>> ReadScoredCells(const Store& store,
                                                        std::span<const std::string> keys) {
  ASSIGN_OR_RETURN(std::vector<CellResult> cells, ReadCells(store, keys));
  std::erase_if(cells, [](const CellResult& cell) { return cell.scores.empty(); });
  return cells;
}

// Ties go to `vanilla`.
CellResult SelectBestCell(const std::vector<CellResult>& cells) {
  return *std::ranges::max_element(cells, {}, [](const CellResult& cell) {
    return std::pair(ComputeSummary(cell.validation).mean, cell.id.method == kVanilla);
  });
}

absl::Status MakeNotTunedError(const Store& store, const StudyFilter& filter) {
  ASSIGN_OR_RETURN(const std::vector<CellResult> cells, ReadCells(store));
  const std::string holdout = SplitRule{SplitRule::Kind::kHoldout}.ToString();
  const bool read_otherwise = std::ranges::any_of(cells, [&](const CellResult& cell) {
    const CellId& id = cell.id;
    return id.split == holdout && id.dataset == filter.dataset && id.data_hash != filter.data_hash;
  });
  return absl::NotFoundError(absl::StrCat(
      store.path().string(), ": ", filter.dataset,
      read_otherwise
          ? " was tuned with other files or other flags for reading them; give "
            "the same flags, or run `augbench tune` again"
          : " has not been tuned in this store; run `augbench tune` first, or give --checkpoint"));
}

}  // namespace

absl::StatusOr<RunRecord> FindBestRun(const Store& store, const StudyFilter& filter) {
  ASSIGN_OR_RETURN(const std::vector<StudyRecord> studies, store.ListTuneStudies());
  std::set<std::string> others;
  for (const StudyRecord& study : std::views::reverse(studies)) {
    ASSIGN_OR_RETURN(std::vector<CellResult> cells, ReadScoredCells(store, study.run_keys));
    std::erase_if(cells, [&](const CellResult& cell) {
      const CellId& id = cell.id;
      if (id.data_hash != filter.data_hash || id.results_version != filter.results_version)
        return true;
      others.insert(absl::StrCat(id.model, " + ", id.method, " by ", id.metric));
      return filter.metric.value_or(id.metric) != id.metric ||
             filter.model.value_or(id.model) != id.model ||
             filter.method.value_or(id.method) != id.method;
    });
    if (cells.empty()) continue;
    const std::string key = SelectBestCell(cells).sample_keys.begin()->second;
    RunRecord best_run;
    RETURN_IF_ERROR(store.ForEachRun({&key, 1}, Curves::kSkip, [&](const RunRecord& run) {
      best_run = run;
      return absl::OkStatus();
    }));
    return best_run;
  }
  if (others.empty()) return MakeNotTunedError(store, filter);
  return absl::NotFoundError(absl::StrCat(store.path().string(),
                                          ": nothing tuned matches the flags; there is ",
                                          absl::StrJoin(others, ", ")));
}

}  // namespace augbench
