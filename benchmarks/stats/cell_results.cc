#include "benchmarks/stats/cell_results.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "datasets/catalog.h"
#include "datasets/split.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

constexpr size_t kSampleSize = 1000;

// Takes a CellId or a RunRecord, so that a run finds its cell without copying its settings.
auto TieIdFields(const auto& id) {
  return std::tie(id.dataset, id.data_hash, id.split, id.metric, id.device, id.results_version,
                  id.model, id.method, id.model_settings, id.method_settings, id.search, id.source);
}

struct CellOrder {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)

  bool operator()(const auto& a, const auto& b) const { return TieIdFields(a) < TieIdFields(b); }
};

CellId MakeCellId(const RunRecord& run) {
  const Candidates omitted = run.search.is_nested ? run.search.candidates : Candidates();
  return {run.dataset, run.data_hash,
          run.split,   run.metric,
          run.device,  run.results_version,
          run.model,   RemoveSearchedKeys(run.model_settings, omitted),
          run.method,  RemoveSearchedKeys(run.method_settings, omitted),
          run.search,  run.source};
}

void AddRun(const RunRecord& run, CellResult& cell) {
  cell.builds.insert(run.build);
  if (run.status == RunStatus::kFailed) {
    cell.failures[run.error].push_back(run.seed);
    return;
  }
  const TrainResult& outcome = run.outcome;
  if (!cell.scores.try_emplace({run.split_hash, run.seed}, outcome.test).second) return;
  cell.split_indices.try_emplace(run.split_hash, run.split_index);
  for (const std::string& flag : outcome.flags) cell.flags[flag].push_back(run.seed);
  if (!outcome.flags.empty()) ++cell.flagged_runs;
  cell.validation.push_back(outcome.validation);
  cell.train_seconds.push_back(run.train_seconds);
  cell.epochs.push_back(static_cast<double>(outcome.epochs));
  for (const auto& [name, value] : outcome.diagnostics) cell.diagnostics[name].push_back(value);
  cell.sample_keys.try_emplace({run.seed, run.split_index}, run.key);
  if (cell.sample_keys.size() > kSampleSize) {
    cell.sample_keys.erase(std::prev(cell.sample_keys.end()));
  }
}

absl::StatusOr<std::vector<CellResult>> GroupRuns(
    Role role, absl::FunctionRef<absl::Status(Store::Visitor)> walk) {
  std::map<CellId, CellResult, CellOrder> by_id;
  RETURN_IF_ERROR(walk([&](const RunRecord& run) {
    if (run.role != role) return absl::OkStatus();
    auto found = run.search.is_nested ? by_id.end() : by_id.find(run);
    if (found == by_id.end()) {
      const CellId id = MakeCellId(run);
      found = by_id.emplace(id, CellResult{.id = id}).first;
    }
    AddRun(run, found->second);
    return absl::OkStatus();
  }));
  std::vector<CellResult> cells;
  cells.reserve(by_id.size());
  for (auto& [id, cell] : by_id) cells.push_back(std::move(cell));
  return cells;
}

using Kind = SplitRule::Kind;

double GetStatistic(const DatasetRecord& data, const std::string& name) {
  return data.figures.contains(name) ? data.figures.at(name) : 0;
}

// Validation counts with training, since both shape the model.
double ComputeTestRatio(const SplitRule& rule, const CellId& id, const DatasetRecord& data) {
  const std::optional<double> fraction = GetTestFraction(rule, id.dataset);
  if (fraction) return *fraction / (1 - *fraction);
  const double taken = (rule.train + rule.validation) * GetStatistic(data, "classes");
  return std::fmax(GetStatistic(data, "graphs") / taken - 1, 0);
}

// The model's settings that `id` must share with `other` to be compared with it.
Settings GetBackboneSettings(const CellId& id, const CellId& other) {
  Settings settings = RemoveSearchedKeys(
      RemoveSearchedKeys(id.model_settings, id.search.candidates), other.search.candidates);
  settings.erase("epochs");
  return settings;
}

bool HaveSameBackbone(const CellId& a, const CellId& b) {
  return GetBackboneSettings(a, b) == GetBackboneSettings(b, a);
}

Search GetModelSearch(const CellId& id) {
  Search search = id.search;
  for (const auto& [key, value] : id.method_settings) search.candidates.erase(key);
  return search.candidates.empty() ? Search() : search;
}

bool AreComparable(const CellId& a, const CellId& b) {
  if (std::tie(a.data_hash, a.split, a.metric) != std::tie(b.data_hash, b.split, b.metric)) {
    return false;
  }
  // An imported run's dataset name, device and settings follow another program's conventions.
  if (!a.source.empty() || !b.source.empty()) return true;
  return std::tie(a.dataset, a.device, a.results_version) ==
             std::tie(b.dataset, b.device, b.results_version) &&
         (a.model != b.model || HaveSameBackbone(a, b));
}

auto GetReferencePriority(const CellResult& cell, const CellId& id) {
  const int64_t epochs = GetMaxEpochs(cell.id.model_settings);
  return std::tuple(cell.id.source == id.source, HaveSameBackbone(cell.id, id),
                    GetModelSearch(cell.id) == GetModelSearch(id),
                    cell.id.search.draws == id.search.draws,
                    epochs == GetMaxEpochs(id.model_settings),
                    cell.scores.size() >= kMinReferenceRunCount, epochs, cell.scores.size());
}

constexpr ptrdiff_t kParts = 5;
constexpr ptrdiff_t kMinUpdateCount = 20;
constexpr double kMinImprovement = 0.5;

bool IsCurveUnconverged(const std::vector<float>& curve, ptrdiff_t min_update_count) {
  const ptrdiff_t updates = std::ssize(curve);
  if (updates < min_update_count) return true;
  std::array<double, kParts> means{};
  for (ptrdiff_t part = 0; part < kParts; ++part) {
    const auto first = curve.begin() + part * updates / kParts;
    const auto last = curve.begin() + (part + 1) * updates / kParts;
    means[part] = std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
  }
  return means.back() > *std::max_element(means.begin(), means.end() - 1) + kMinImprovement;
}

bool IsRunUnconverged(const RunRecord& run) {
  const TrainResult& outcome = run.outcome;
  if (outcome.diagnostics.contains(kStillRising)) return outcome.diagnostics.at(kStillRising) != 0;
  const auto batches = run.model_settings.find("batches");  // 0 for no limit
  const bool in_full_batched_epochs =
      batches != run.model_settings.end() && batches->second == SettingValue(int64_t{0});
  return !outcome.curves.contains("validation") ||
         IsCurveUnconverged(outcome.curves.at("validation"),
                            in_full_batched_epochs ? kParts : kMinUpdateCount);
}

}  // namespace

absl::StatusOr<std::vector<CellResult>> ReadCells(const Store& store, Role role) {
  return GroupRuns(role,
                   [&](Store::Visitor visit) { return store.ForEachRun(Curves::kSkip, visit); });
}

absl::StatusOr<std::vector<CellResult>> ReadCells(const Store& store,
                                                  std::span<const std::string> keys, Role role) {
  return GroupRuns(
      role, [&](Store::Visitor visit) { return store.ForEachRun(keys, Curves::kSkip, visit); });
}

int64_t CountFailedRuns(const CellResult& cell) {
  int64_t count = 0;
  for (const auto& [cause, seeds] : cell.failures) count += std::ssize(seeds);
  return count;
}

int64_t GetMaxEpochs(const Settings& settings) {
  const auto found = settings.find("epochs");
  const auto* epochs = found == settings.end() ? nullptr : std::get_if<int64_t>(&found->second);
  return epochs == nullptr ? 0 : *epochs;
}

Design InferDesign(const CellResult& cell, const DatasetRecord& data) {
  SplitRule rule = ParseSplitRule(cell.id.split).value_or(SplitRule());
  if (const CatalogEntry* entry = FindInCatalog(cell.id.dataset))
    rule = GetSplitScheme(rule, *entry).rule;
  if (rule.kind == Kind::kHoldout) return {.unit = SamplingUnit::kRerun};

  Design design;
  if (rule.kind == Kind::kFolds) design.unit = SamplingUnit::kFold;
  if (rule.kind == Kind::kStandard && GetStatistic(data, "own_splits") > 1)
    design.unit = SamplingUnit::kGivenSplit;
  if (rule.kind == Kind::kFolds || rule.kind == Kind::kLabeled)
    design.outer_splits = cell.split_indices;
  if (rule.kind == Kind::kFolds || GetStatistic(data, "graphs") > 0)
    design.test_ratio = ComputeTestRatio(rule, cell.id, data);
  return design;
}

const CellResult* FindReference(const CellId& id, std::span<const CellResult> cells,
                                std::string_view against) {
  const bool of_graph = id.method == against;
  if (of_graph && (against != kVanilla || id.model == kMlp)) return nullptr;
  const bool only_imported = std::ranges::none_of(cells, [&](const CellResult& cell) {
    return cell.id.method == against && cell.id.source.empty();
  });
  const auto may_use_reference = [&](const std::string& source) {
    return !of_graph && (source.empty() || (only_imported && against != kVanilla));
  };
  const std::string model = of_graph ? kMlp : id.model;
  const CellResult* best = nullptr;
  for (const CellResult& cell : cells) {
    if (cell.id.method == against && cell.id.model == model && !cell.scores.empty() &&
        (cell.id.source == id.source || may_use_reference(cell.id.source)) &&
        AreComparable(cell.id, id) &&
        (best == nullptr || GetReferencePriority(cell, id) > GetReferencePriority(*best, id))) {
      best = &cell;
    }
  }
  return best;
}

bool IsUndertrained(std::span<const RunRecord> runs) {
  return 2 * std::ranges::count_if(runs, IsRunUnconverged) > std::ssize(runs);
}

RunRecord DropCurves(RunRecord run) {
  if (run.outcome.curves.empty()) return run;
  const bool rising = IsRunUnconverged(run);
  run.outcome.diagnostics[kStillRising] = rising ? 1 : 0;
  run.outcome.curves.clear();
  return run;
}

}  // namespace augbench
