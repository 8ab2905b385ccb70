#include "benchmarks/runner/plan.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/grid/experiment_config.h"
#include "benchmarks/runner/cost.h"
#include "benchmarks/runner/run_key.h"
#include "benchmarks/stats/significance.h"
#include "benchmarks/store/store.h"
#include "datasets/catalog.h"
#include "datasets/default_metric.h"
#include "datasets/fingerprint.h"
#include "datasets/split.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

// Returns the index of the first candidate with the best mean validation score, given each
// candidate's trial keys. Candidates with a failed or missing trial are excluded.
absl::StatusOr<std::optional<size_t>> SelectBestCandidate(
    std::span<const std::vector<std::string>> trial_keys, const Store& store) {
  // Differences below this are rounding errors. One node in a million is 1e-4 points.
  constexpr double kRounding = 1e-5;
  std::optional<size_t> best;
  double best_mean = 0;
  double best_loss = 0;
  for (size_t candidate = 0; candidate < trial_keys.size(); ++candidate) {
    std::vector<double> scores;
    double loss = 0;  // breaks ties; 0 under the papers' protocols, whose runs do not record it
    RETURN_IF_ERROR(
        store.ForEachRun(trial_keys[candidate], Curves::kSkip, [&](const RunRecord& run) {
          if (run.status == RunStatus::kOk) scores.push_back(run.outcome.validation);
          loss += run.outcome.GetValidationLoss();
          return absl::OkStatus();
        }));
    if (scores.size() < trial_keys[candidate].size()) continue;
    const double mean = ComputeSummary(scores).mean;
    if (!best || mean > best_mean + kRounding ||
        (mean >= best_mean - kRounding && loss < best_loss)) {
      best_loss = loss;
      best = candidate;
      best_mean = mean;
    }
  }
  return best;
}

// A dataset and the hashes that its cells share.
struct HashedData {
  std::shared_ptr<const Dataset> data;
  std::string hash;
  DataSize size;
  Metric metric = Metric::kAccuracy;  // the default
  // By rule, index, seed and the metric that the split was checked for.
  std::map<std::tuple<std::string, int64_t, int64_t, Metric>, std::string> split_hashes;
};

absl::Status HashSplits(HashedData& hashed, PlannedCell& planned) {
  const SplitRule& rule = planned.cell.split;
  const bool uses_seed = GetSplitScheme(rule, *hashed.data).uses_seed;
  for (PlannedRun& run : planned.runs) {
    const int64_t seed = uses_seed ? run.repeat.seed : 0;
    std::string& hash = hashed.split_hashes[{planned.record.split, run.repeat.split_index, seed,
                                             *planned.cell.metric}];
    if (hash.empty()) {
      ASSIGN_OR_RETURN(const Split split,
                       MakeSplit(*hashed.data, rule, run.repeat.split_index, seed));
      RETURN_IF_ERROR(CheckMetricOnSplit(*planned.cell.metric, *hashed.data, split));
      hash = ComputeFingerprint(split);
    }
    run.split_hash = hash;
  }
  return absl::OkStatus();
}

absl::Status ChooseMetric(const HashedData& hashed, PlannedCell& planned) {
  const Metric metric = planned.cell.metric.value_or(hashed.metric);
  RETURN_IF_ERROR(CheckMetric(metric, *hashed.data));
  planned.cell.metric = metric;
  planned.record.metric = GetMetricName(metric);
  return absl::OkStatus();
}

std::vector<std::string> ListNotes(const HashedData& hashed, const ExperimentConfig& cell) {
  std::vector<std::string> notes = hashed.data->warnings;
  notes.append_range(ListSplitNotes(*hashed.data, cell.split));
  if (!cell.metric.has_value() && WeightsClassesEqually(hashed.metric))
    notes.push_back(FormatSkewNote(hashed.metric));
  const SplitScheme scheme = GetSplitScheme(cell.split, *hashed.data);
  if (scheme.count > 1 && !scheme.uses_seed) {
    notes.push_back(absl::StrCat("It has ", scheme.count,
                                 " splits of its own, which the seeds take in turn; --seeds ",
                                 scheme.count, " uses each once."));
  }
  return notes;
}

PlannedCell InitializeCell(ExperimentConfig cell, Role role, const PlanOptions& options) {
  RunRecord record = {
      .dataset = cell.dataset,
      .model = cell.model->description.name,
      .method = cell.method->description.name,
      .model_settings = cell.model_settings,
      .method_settings = cell.method_settings,
      .split = cell.split.ToString(),
      .role = role,
      .search = DescribeSearch(cell),
      .metric = std::string(cell.metric.has_value() ? GetMetricName(*cell.metric) : ""),
      .device = options.device,
      .results_version = options.results_version};
  const bool open = !cell.candidates.empty();
  return {.cell = std::move(cell), .record = std::move(record), .open = open};
}

std::vector<PlannedCell> InitializeCells(std::vector<ExperimentConfig> cells,
                                         const PlanOptions& options) {
  std::vector<PlannedCell> all;
  std::vector<PlannedCell> finals;
  std::map<std::pair<std::string, std::vector<Repeat>>, size_t> positions;
  for (ExperimentConfig& cell : cells) {
    PlannedCell& planned =
        finals.emplace_back(InitializeCell(std::move(cell), options.role, options));
    for (ExperimentConfig& candidate : ListTrialCells(planned.cell)) {
      PlannedCell trial = InitializeCell(std::move(candidate), Role::kTrial, options);
      const auto [entry, is_new] =
          positions.try_emplace({ComputeCellKey(trial.record), trial.cell.repeats}, all.size());
      if (is_new) all.push_back(std::move(trial));
      planned.trial_cells.push_back(entry->second);
    }
  }
  std::ranges::move(finals, std::back_inserter(all));
  return all;
}

void ListRuns(const SplitScheme& scheme, PlannedCell& planned) {
  std::vector<Repeat> repeats = planned.cell.repeats;
  if (scheme.count > 0) {
    for (Repeat& repeat : repeats) repeat.split_index %= scheme.count;
    std::ranges::sort(repeats);
    repeats.erase(std::ranges::unique(repeats).begin(), repeats.end());
  }
  planned.runs.reserve(repeats.size());
  for (const Repeat& repeat : repeats) planned.runs.push_back({repeat});
}

// Final runs with the seed and split of a trial will be copies, whichever candidate is selected.
void MarkExpectedCopies(const PlannedCell& trial, PlannedCell& planned) {
  if (trial.cell.split != planned.cell.split || !planned.cell.trials.settings.empty()) return;
  for (PlannedRun& run : planned.runs) {
    if (std::ranges::binary_search(trial.runs, run.repeat, {}, &PlannedRun::repeat))
      run.action = RunAction::kCopy;
  }
}

absl::Status AssignActions(const Store* store, PlannedCell& planned, Plan& plan) {
  const std::string cell_key = ComputeCellKey(planned.record);
  const std::string suffix = ComputeKeySuffix(planned.record);
  std::vector<std::string> training_keys;
  training_keys.reserve(planned.runs.size());
  for (const PlannedRun& run : planned.runs) {
    training_keys.push_back(
        ComputeTrainingKey(cell_key, run.repeat.split_index, run.split_hash, run.repeat.seed));
  }
  std::vector<std::vector<std::string>> stored(training_keys.size());
  if (store != nullptr) {
    ASSIGN_OR_RETURN(stored, store->ListOkKeys(training_keys));
  }
  for (size_t i = 0; i < stored.size(); ++i) {
    PlannedRun& run = planned.runs[i];
    run.key = training_keys[i] + suffix;
    if (stored[i].empty()) {
      const auto [first, is_new] = plan.to_train.try_emplace(training_keys[i], run.key);
      run.action = is_new ? RunAction::kTrain : RunAction::kCopy;
      run.original = first->second;
    } else {
      run.action = std::ranges::count(stored[i], run.key) > 0 ? RunAction::kSkip : RunAction::kCopy;
      run.original = stored[i].front();
    }
  }
  return absl::OkStatus();
}

absl::Status ResolveSearch(const Store& store, PlannedCell& planned, Plan& plan) {
  if (!planned.open || plan.load_errors.contains(planned.cell.dataset)) return absl::OkStatus();
  std::vector<std::vector<std::string>> keys;
  keys.reserve(planned.trial_cells.size());
  for (const size_t trial : planned.trial_cells) keys.push_back(ListCellKeys(plan.cells[trial]));
  ASSIGN_OR_RETURN(const std::optional<size_t> best, SelectBestCandidate(keys, store));
  if (!best.has_value()) return absl::OkStatus();
  const double time_correction = planned.seconds / EstimateRunSeconds(planned.cell, planned.size);
  ApplyBestCandidate(plan.cells[planned.trial_cells[*best]].cell, planned.cell);
  planned.record.model_settings = planned.cell.model_settings;
  planned.record.method_settings = planned.cell.method_settings;
  planned.seconds = time_correction * EstimateRunSeconds(planned.cell, planned.size);
  planned.open = false;
  return AssignActions(&store, planned, plan);
}

absl::Status PlanCell(HashedData& hashed, const Store* store, PlannedCell& planned, Plan& plan) {
  const ExperimentConfig& cell = planned.cell;
  RETURN_IF_ERROR(CheckCompatible(*cell.model, *cell.method, cell.model_settings, *hashed.data));
  std::vector<std::string>& notes = plan.notes[cell.dataset];
  for (std::string& note : ListNotes(hashed, cell)) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
  }
  RETURN_IF_ERROR(ChooseMetric(hashed, planned));
  ListRuns(GetSplitScheme(cell.split, *hashed.data), planned);
  RETURN_IF_ERROR(HashSplits(hashed, planned));
  planned.size = hashed.size;
  planned.seconds = EstimateRunSeconds(cell, planned.size);
  planned.record.data_hash = hashed.hash;
  if (!planned.open) return AssignActions(store, planned, plan);
  const bool tried = std::ranges::all_of(planned.trial_cells, [&](size_t trial) {
    return CountRuns(plan.cells[trial], RunAction::kSkip) == std::ssize(plan.cells[trial].runs);
  });
  return store != nullptr && tried ? ResolveSearch(*store, planned, plan) : absl::OkStatus();
}

absl::Status PlanDataset(const std::string& name, const PlanOptions& options, Plan& plan) {
  HashedData hashed;
  if (const auto data = plan.dataset_cache->Get(name); data.ok()) {
    hashed = {*data, plan.dataset_cache->GetHash(name), GetDataSize(**data),
              GetDefaultMetric(**data)};
  } else {
    plan.load_errors[name] = data.status();
  }
  const CatalogEntry* entry = FindInCatalog(name);
  for (PlannedCell& planned : plan.cells) {
    if (planned.cell.dataset != name) continue;
    if (hashed.data != nullptr) {
      RETURN_IF_ERROR(PlanCell(hashed, options.store, planned, plan));
    } else if (entry != nullptr) {
      ListRuns(GetSplitScheme(planned.cell.split, *entry), planned);
      planned.size = GetDataSize(entry->counts);
      planned.seconds = EstimateRunSeconds(planned.cell, planned.size);
    } else {
      ListRuns({}, planned);
    }
    if (planned.open) MarkExpectedCopies(plan.cells[planned.trial_cells.front()], planned);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> MakePlan(std::vector<ExperimentConfig> cells, const PlanOptions& options) {
  std::vector<std::string> datasets;
  for (const ExperimentConfig& cell : cells) {
    if (std::ranges::count(datasets, cell.dataset) == 0) datasets.push_back(cell.dataset);
  }
  Plan plan = {.cells = InitializeCells(std::move(cells), options),
               .dataset_cache = options.dataset_cache != nullptr
                                    ? options.dataset_cache
                                    : std::make_shared<DatasetCache>(options.load)};
  for (const std::string& name : datasets) RETURN_IF_ERROR(PlanDataset(name, options, plan));
  return plan;
}

absl::Status ResolveSearches(Plan& plan, const Store& store) {
  for (PlannedCell& planned : plan.cells) RETURN_IF_ERROR(ResolveSearch(store, planned, plan));
  return absl::OkStatus();
}

RunRecord MakeRunRecord(const PlannedCell& cell, const PlannedRun& run) {
  RunRecord record = cell.record;
  record.key = run.key;
  record.split_index = run.repeat.split_index;
  record.split_hash = run.split_hash;
  record.seed = run.repeat.seed;
  return record;
}

int64_t CountRuns(const PlannedCell& cell, RunAction action) {
  return std::ranges::count(cell.runs, action, &PlannedRun::action);
}

std::vector<std::string> ListRunKeys(const Plan& plan) {
  std::vector<std::string> keys;
  for (const PlannedCell& cell : plan.cells) keys.append_range(ListCellKeys(cell));
  return keys;
}

std::vector<std::string> ListCellKeys(const PlannedCell& cell) {
  std::vector<std::string> keys;
  for (const PlannedRun& run : cell.runs) {
    if (!run.key.empty()) keys.push_back(run.key);
  }
  return keys;
}

}  // namespace augbench
