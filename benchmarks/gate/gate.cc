#include "benchmarks/gate/gate.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmarks/gate/baseline.h"
#include "benchmarks/stats/cell_results.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

auto GetNames(const CellId& id) { return std::tie(id.dataset, id.model, id.method); }

bool IsSameExperiment(const CellId& a, const CellId& b) {
  return GetNames(a) == GetNames(b) && a.data_hash == b.data_hash && a.split == b.split &&
         a.metric == b.metric;
}

Settings GetFullSettings(const CellId& id) {
  Settings all = JoinSettings(id.model_settings, id.method_settings);
  all["split"] = id.split;
  all["device"] = id.device;
  all["results_version"] = id.results_version;
  if (id.search != Search()) {
    all["candidates"] =
        absl::StrCat(FormatCandidates(id.search.candidates), " on ", id.search.trials);
  }
  return all;
}

// The settings without the searched keys, which do not depend on the selected candidate.
Settings GetRequestedSettings(const CellId& id) {
  return RemoveSearchedKeys(GetFullSettings(id), id.search.candidates);
}

// Returns for each baseline cell the current cell to compare it with, or null: the cell with the
// same id, or else the only unmatched cell with the same data, split, metric, model and method. New
// defaults and a new results version are therefore compared by their scores.
std::vector<const CellResult*> MatchCells(std::span<const CellResult> baseline,
                                          std::span<const CellResult> current) {
  std::vector<const CellResult*> matches(baseline.size());
  const auto match_where = [&](const auto& is_equal) {
    for (size_t i = 0; i < baseline.size(); ++i) {
      if (matches[i] != nullptr) continue;
      std::vector<const CellResult*> candidates;
      for (const CellResult& cell : current) {
        if (IsSameExperiment(cell.id, baseline[i].id) && is_equal(cell.id, baseline[i].id) &&
            std::ranges::find(matches, &cell) == matches.end()) {
          candidates.push_back(&cell);
        }
      }
      if (candidates.size() == 1) matches[i] = candidates.front();
    }
  };
  match_where(
      [](const CellId& a, const CellId& b) { return GetFullSettings(a) == GetFullSettings(b); });
  match_where([](const CellId& a, const CellId& b) {
    return GetRequestedSettings(a) == GetRequestedSettings(b);
  });
  match_where([](const CellId& a, const CellId& b) {
    return a.model_settings == b.model_settings && a.method_settings == b.method_settings;
  });
  match_where([](const CellId& /*a*/, const CellId& /*b*/) { return true; });
  return matches;
}

// Lists the settings, device and results version of `now` that differ from `before`.
std::string FormatChanges(const CellId& before, const CellId& now) {
  return FormatChangedSettings(GetFullSettings(now), GetFullSettings(before));
}

// Returns e.g. "cora gcn mhaug", plus the settings that distinguish it from others in `cells`.
std::string FormatCellName(const CellId& id, std::span<const CellResult> cells) {
  Settings shared = GetFullSettings(id);
  for (const CellResult& cell : cells) {
    if (GetNames(cell.id) != GetNames(id)) continue;
    const Settings other = GetFullSettings(cell.id);
    std::erase_if(shared, [&](const auto& setting) {
      return std::ranges::find(other, setting) == other.end();
    });
  }
  const std::string own = FormatChangedSettings(GetFullSettings(id), shared);
  return absl::StrCat(id.dataset, " ", id.model, " ", id.method, own.empty() ? "" : " ", own);
}

constexpr double kStandardErrors = 3;

struct StudyCells {
  StudyRecord::Kind kind;
  std::vector<CellResult> finals;
  std::vector<CellResult> trials;
};

// One row of the gate's table.
struct CellComparison {
  std::string failure;              // empty unless the cell fails the gate
  std::vector<std::string> values;  // baseline mean, current mean, change, detectable drop
  std::string note;
  int64_t required_seed_count = 0;  // 0 if the cell has enough seeds for the resolution
};

std::string FormatPoints(double points) { return absl::StrFormat("%.2f", points); }

absl::StatusOr<std::vector<CellResult>> ReadCellsOfBuild(const Store& store,
                                                         const StudyRecord& study,
                                                         std::string_view build, Role role) {
  ASSIGN_OR_RETURN(std::vector<CellResult> cells, study.kind == StudyRecord::Kind::kMerge
                                                      ? ReadCells(store, role)
                                                      : ReadCells(store, study.run_keys, role));
  for (const CellResult& cell : cells) {
    const auto reject = [&](const auto&... parts) {
      return absl::FailedPreconditionError(
          absl::StrCat(store.path().string(), ": ", FormatCellName(cell.id, cells), " has runs ",
                       parts..., "; run the grid again into a new store"));
    };
    if (!cell.id.source.empty()) return reject("imported from ", cell.id.source);
    for (const std::string& run_build : cell.builds) {
      if (run_build != build)
        return reject("from build ", run_build, ", but this is build ", build);
    }
  }
  return cells;
}

absl::StatusOr<StudyCells> ReadLatestStudy(const Store& store, std::string_view build) {
  ASSIGN_OR_RETURN(const StudyRecord study, store.GetLatestStudy());
  if (study.kind == StudyRecord::Kind::kRun && study.run_keys.empty()) {
    return absl::FailedPreconditionError(absl::StrCat(
        store.path().string(), ": the latest `run` or `tune` did not finish; repeat it first"));
  }
  StudyCells cells = {study.kind};
  ASSIGN_OR_RETURN(cells.finals, ReadCellsOfBuild(store, study, build, Role::kFinal));
  ASSIGN_OR_RETURN(cells.trials, ReadCellsOfBuild(store, study, build, Role::kTrial));
  return cells;
}

// Rejects a baseline against which nothing could fail.
absl::Status CheckRunCounts(const std::filesystem::path& source,
                            std::span<const CellResult> cells) {
  if (cells.empty()) {
    return AnnotateStatus(source.string(), absl::FailedPreconditionError("holds no final runs"));
  }
  for (const CellResult& cell : cells) {
    if (cell.scores.size() > 1) continue;
    return absl::FailedPreconditionError(
        absl::StrCat(source.string(), ": ", FormatCellName(cell.id, cells),
                     " has fewer than the 2 runs that a standard error needs"));
  }
  return absl::OkStatus();
}

std::string FormatFailedRuns(const CellResult& cell) {
  if (cell.failures.empty()) return "";
  return absl::StrCat(CountFailedRuns(cell),
                      " failed: ", SanitizeLine(cell.failures.begin()->first, 120));
}

absl::Status CheckNoFailedRuns(const Store& store, std::span<const CellResult> cells) {
  for (const CellResult& cell : cells) {
    if (cell.failures.empty()) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        store.path().string(), ": ", FormatCellName(cell.id, cells), ": ", FormatFailedRuns(cell)));
  }
  return absl::OkStatus();
}

std::string FormatMissingCell(const CellId& id, std::span<const CellResult> current) {
  const bool data_changed = std::ranges::any_of(current, [&](const CellResult& cell) {
    return cell.id.dataset == id.dataset && cell.id.data_hash != id.data_hash;
  });
  return data_changed ? "missing: the data has changed"
                      : "missing: the latest run has no unique matching cell";
}

// Returns the seed count at which 3 standard errors equal `resolution`, or 0 if `baseline` has that
// many. Unchanged code repeats its scores exactly, so the baseline's own deviation is a lower bound
// on the noise of the differences after a change.
int64_t ComputeRequiredSeedCount(const Scores& baseline, const Difference& change,
                                 double resolution) {
  const double deviation = std::max(std::sqrt(change.variance), ComputeSummary(baseline).deviation);
  const double ratio =
      std::pow(kStandardErrors * deviation / resolution, 2) / static_cast<double>(baseline.size());
  if (ratio <= 1) return 0;
  std::set<int64_t> seeds;
  for (const auto& [run, score] : baseline) seeds.insert(run.second);
  return std::llround(std::ceil(ratio * static_cast<double>(seeds.size())));
}

CellComparison CompareCell(const CellResult& baseline, const CellResult& current,
                           const GateThresholds& thresholds, bool is_whole_store) {
  CellComparison result = {.failure = FormatFailedRuns(current),
                           .values = {FormatPoints(ComputeSummary(baseline.scores).mean)}};
  if (const std::string changes = FormatChanges(baseline.id, current.id); !changes.empty()) {
    result.note = "; now " + changes;
  }
  if (!result.failure.empty()) return result;
  Scores paired = current.scores;
  std::erase_if(paired, [&](const auto& run) { return !baseline.scores.contains(run.first); });
  const std::optional<Difference> change = ComputePairedDifference(paired, baseline.scores);
  if (paired.size() < baseline.scores.size() || !change || !change->standard_error) {
    result.failure = absl::StrCat("missing ", baseline.scores.size() - paired.size(), " of ",
                                  baseline.scores.size(), " runs, by split and seed");
    return result;
  }
  // The cap matters because a bug that degrades only some seeds raises the standard error as fast
  // as the drop.
  const double detectable =
      std::max(thresholds.tolerance,
               std::min(kStandardErrors * *change->standard_error, thresholds.resolution));
  result.values.insert(result.values.end(),
                       {FormatPoints(ComputeSummary(paired).mean), FormatSignedPoints(change->mean),
                        FormatPoints(detectable)});
  result.required_seed_count = ComputeRequiredSeedCount(
      baseline.scores, *change, std::max(thresholds.resolution, thresholds.tolerance));
  if (-change->mean > detectable) {
    result.failure = "the score fell";
  } else if (is_whole_store && paired.size() < current.scores.size()) {
    result.failure = "has runs that are not in the baseline";
  }
  return result;
}

// Accumulates the rows of the gate's table and derives its conclusion.
class GateTable {
 public:
  void AddRow(const std::string& name, CellComparison comparison, std::string result = "ok") {
    if (!comparison.failure.empty()) {
      ++failure_count_;
      result = "FAIL: " + comparison.failure;
    } else if (comparison.required_seed_count > 0) {
      ++inconclusive_count_;
      required_seed_count_ = std::max(required_seed_count_, comparison.required_seed_count);
      result = absl::StrCat("inconclusive: needs ", comparison.required_seed_count, " seeds");
    }
    std::vector<std::string>& row = rows_.emplace_back(std::move(comparison.values));
    row.insert(row.begin(), name);
    row.resize(rows_.front().size() - 1, "-");
    row.push_back(result + comparison.note);
  }

  GateResult GetResult(size_t compared_count, double resolution) const {
    std::string text = AlignColumns(rows_);
    if (failure_count_ > 0) {
      absl::StrAppend(&text, "Failed in ", failure_count_, " of ", rows_.size() - 1, " cells.\n");
    } else if (inconclusive_count_ > 0) {
      absl::StrAppend(&text, "Inconclusive: no drop was found, but ", inconclusive_count_, " of ",
                      compared_count, " cells have too few seeds to detect a drop of ", resolution,
                      " points. That needs ", required_seed_count_,
                      " seeds, in the baseline too.\n");
    } else {
      absl::StrAppend(&text, "Passed. Cells compared: ", compared_count, ".\n");
    }
    return {.passed = failure_count_ == 0, .text = std::move(text)};
  }

 private:
  TextRows rows_ = {{"cell", "baseline", "now", "change", "detectable drop", "result"}};
  int failure_count_ = 0;
  int inconclusive_count_ = 0;
  int64_t required_seed_count_ = 0;
};

}  // namespace

absl::StatusOr<GateResult> CheckAgainstBaseline(const Store& store,
                                                const std::filesystem::path& baseline,
                                                std::string_view build,
                                                const GateThresholds& thresholds) {
  if (std::isnan(thresholds.tolerance) || thresholds.tolerance < 0 || thresholds.tolerance >= 100)
    return absl::InvalidArgumentError("the tolerance must be at least 0 and under 100 points");
  if (std::isnan(thresholds.resolution) || thresholds.resolution < 0.01 ||
      thresholds.resolution >= 100)
    return absl::InvalidArgumentError("the resolution must be at least 0.01 and under 100 points");
  ASSIGN_OR_RETURN(const std::vector<CellResult> expected, ReadBaseline(baseline));
  RETURN_IF_ERROR(CheckRunCounts(baseline, expected));
  ASSIGN_OR_RETURN(const StudyCells study, ReadLatestStudy(store, build));
  // A merge study does not identify the new runs, so any run outside the baseline fails.
  const bool is_whole_store = study.kind == StudyRecord::Kind::kMerge;

  GateTable table;
  const std::vector<const CellResult*> matches = MatchCells(expected, study.finals);
  for (size_t i = 0; i < expected.size(); ++i) {
    table.AddRow(FormatCellName(expected[i].id, expected),
                 matches[i] == nullptr
                     ? CellComparison{FormatMissingCell(expected[i].id, study.finals)}
                     : CompareCell(expected[i], *matches[i], thresholds, is_whole_store));
  }
  for (const CellResult& cell : study.finals) {
    if (std::ranges::contains(matches, &cell)) continue;
    CellComparison comparison = {FormatFailedRuns(cell)};
    if (comparison.failure.empty() && is_whole_store) comparison.failure = "not in the baseline";
    table.AddRow(FormatCellName(cell.id, study.finals), comparison, "not in the baseline");
  }
  for (const CellResult& cell : study.trials) {
    if (!cell.failures.empty())
      table.AddRow("trial " + FormatCellName(cell.id, study.trials), {FormatFailedRuns(cell)});
  }
  GateResult result =
      table.GetResult(expected.size(), std::max(thresholds.resolution, thresholds.tolerance));
  if (!result.passed && is_whole_store) {
    result.text +=
        "The store was filled by shards, by `merge` or by an older release, so all its runs were "
        "checked. To check one grid, `augbench run` it into this store; stored runs are reused.\n";
  }
  return result;
}

absl::StatusOr<size_t> UpdateBaseline(const Store& store, const std::filesystem::path& baseline,
                                      std::string_view build) {
  ASSIGN_OR_RETURN(const StudyCells study, ReadLatestStudy(store, build));
  RETURN_IF_ERROR(CheckNoFailedRuns(store, study.finals));
  RETURN_IF_ERROR(CheckNoFailedRuns(store, study.trials));
  RETURN_IF_ERROR(CheckRunCounts(store.path(), study.finals));
  RETURN_IF_ERROR(WriteBaseline(baseline, study.finals));
  return study.finals.size();
}

}  // namespace augbench
