#include "benchmarks/api/client.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "benchmarks/diagnostics/diagnostics.h"
#include "benchmarks/grid/options.h"
#include "benchmarks/runner/environment.h"
#include "benchmarks/runner/memory.h"
#include "benchmarks/runner/runner.h"
#include "benchmarks/search/checkpoint_files.h"
#include "benchmarks/search/study.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/training/registry.h"
#include "benchmarks/training/trainer.h"
#include "datasets/fingerprint.h"
#include "gnn/base/file.h"
#include "gnn/base/parallel.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

using Trainers = std::vector<std::unique_ptr<Trainer>>;

void Notify(const ProgressCallback& on_progress, const ProgressEvent& event) {
  if (on_progress) on_progress(event);
}

void NotifyIfDownloading(const ProgressCallback& on_progress, const std::string& dataset,
                         const DataLocations& locations) {
  if (!locations.offline && !IsDatasetAvailable(dataset, locations))
    Notify(on_progress, DownloadStarted{dataset});
}

DatasetCache::Loader MakeLoader(const ReadOptions& read_options, bool may_download,
                                const ProgressCallback& on_progress) {
  DataLocations locations = DataLocations::FromEnvironment();
  locations.offline |= !may_download;
  return [=](const std::string& dataset) {
    NotifyIfDownloading(on_progress, dataset, locations);
    return LoadDataset(dataset, locations, read_options);
  };
}

absl::StatusOr<Store> OpenStoreForWriting(const ClientOptions& options) {
  return options.exclusive_store ? Store::OpenExclusively(options.store_path)
                                 : Store::OpenForWriting(options.store_path);
}

absl::StatusOr<std::optional<Store>> OpenStoreIfExists(const ClientOptions& options) {
  absl::StatusOr<Store> store = Store::OpenForReading(options.store_path);
  if (absl::IsNotFound(store.status())) return std::optional<Store>();
  return store;
}

PlanOptions MakePlanOptions(const ClientOptions& options, const Store* store,
                            DatasetCache::Loader load) {
  return {std::move(load), store, options.device, kResultsVersion};
}

// Call it before loading data, since it reads the available memory.
RunnerOptions MakeRunnerOptions(const BenchmarkClient& client, const ProgressCallback& on_progress,
                                std::stop_token stop_token) {
  return {
      .cores = client.GetCoreCount(),
      .build = GetBuildId(),
      .memory = client.options().memory_bytes.value_or(GetMemoryLimit()),
      .on_progress = [on_progress](const RunProgress& progress) { Notify(on_progress, progress); },
      .stop_token = std::move(stop_token)};
}

absl::StatusOr<std::vector<ExperimentConfig>> SelectShardCells(const GridRequest& request,
                                                               const Registry& registry,
                                                               const DatasetLoader& load) {
  const auto [index, count] = request.shard;
  if (index < 0 || index >= count)
    return absl::InvalidArgumentError(
        absl::StrCat("shard index ", index, " is not in [0, ", count, ")"));
  ASSIGN_OR_RETURN(const std::vector<ExperimentConfig> cells,
                   SelectCells(request.selection, registry, load));
  return SelectShard(cells, AssignShards(cells, count), index);
}

RunsPlanned SummarizePlan(const Plan& plan, double memory_bytes) {
  RunsPlanned summary = {.notes = plan.notes, .memory_bytes = memory_bytes};
  for (const PlannedCell& cell : plan.cells) {
    if (plan.load_errors.contains(cell.record.dataset)) continue;
    const int64_t pending_count = CountRuns(cell, RunAction::kTrain);
    summary.pending_count += pending_count;
    summary.stored_count += CountRuns(cell, RunAction::kSkip);
    if (!CheckFitsInMemory(EstimatePeakMemory(cell.cell, cell.size, cell.record.device),
                           memory_bytes)
             .ok())
      summary.oversized_count += pending_count;
  }
  return summary;
}

std::vector<std::string> DescribeFailures(const Plan& plan, const Failures& failures) {
  std::vector<std::string> messages;
  for (size_t index = 0; index < plan.cells.size(); ++index) {
    const PlannedCell& planned = plan.cells[index];
    const RunRecord& cell = planned.record;
    if (cell.role != Role::kFinal || plan.load_errors.contains(cell.dataset)) continue;
    const auto add_message = [&](const auto&... parts) {
      messages.push_back(
          absl::StrCat(cell.dataset, " ", cell.model, " ", cell.method, ": ", parts...));
    };
    const Settings fixed = RemoveSearchedKeys(
        JoinSettings(cell.model_settings, cell.method_settings), cell.search.candidates);
    for (const size_t trial_index : planned.trial_cells) {
      if (!failures.contains(trial_index)) continue;
      const RunRecord& trial = plan.cells[trial_index].record;
      add_message(
          "a trial of ",
          FormatChangedSettings(JoinSettings(trial.model_settings, trial.method_settings), fixed),
          " failed: ", failures.at(trial_index).cause);
    }
    if (planned.open) add_message("no final runs, since every candidate has a failed trial");
    if (failures.contains(index)) {
      add_message(failures.at(index).count, " of ", planned.runs.size(),
                  " runs failed: ", failures.at(index).cause);
    }
  }
  return messages;
}

// Trains the best stored cell that matches the request.
absl::StatusOr<SavedModel> TrainStoredCell(const BenchmarkClient& client,
                                           const PredictRequest& request,
                                           const ReadOptions& read_options, Trainer& trainer,
                                           const ProgressCallback& on_progress) {
  const ClientOptions& options = client.options();
  ASSIGN_OR_RETURN(const std::optional<Store> store, OpenStoreIfExists(options));
  if (!store) {
    return AnnotateStatus(
        options.store_path,
        absl::NotFoundError("no such store; run `augbench tune` first, or give --checkpoint"));
  }
  ASSIGN_OR_RETURN(Dataset loaded,
                   MakeLoader(read_options, /*may_download=*/true, on_progress)(request.dataset));
  const auto data = std::make_shared<const Dataset>(std::move(loaded));
  if (data->multi_label())
    return absl::UnimplementedError(data->name +
                                    ": predict does not support several labels per node");
  ASSIGN_OR_RETURN(const RunRecord run,
                   FindBestRun(*store, {data->name, ComputeFingerprint(*data), kResultsVersion,
                                        request.metric, request.model, request.method}));
  ASSIGN_OR_RETURN(ExperimentConfig config,
                   ResolveStoredConfig(run.model, run.method,
                                       JoinSettings(run.model_settings, run.method_settings),
                                       data->task(), client.registry()));
  ASSIGN_OR_RETURN(config.metric, ParseMetric(run.metric));
  ASSIGN_OR_RETURN(Recommendation recommendation,
                   MakeRecommendation(config, /*members=*/{}, data, read_options, trainer));
  return std::move(recommendation.model);
}

bool MatchesFilters(const SavedModel& model, const PredictRequest& request) {
  return request.model.value_or(model.model) == model.model &&
         request.method.value_or(model.method) == model.method &&
         (!request.metric || *request.metric == GetMetricName(model.metric));
}

}  // namespace

BenchmarkClient::BenchmarkClient(ClientOptions options)
    : options_(std::move(options)), registry_{GetModelSpecs(), GetMethodSpecs()} {}

int BenchmarkClient::GetCoreCount() const {
  return std::max(1, options_.core_count.value_or(GetCpuLimit()));
}

absl::StatusOr<GridResult> BenchmarkClient::RunGrid(const GridRequest& request,
                                                    const ProgressCallback& on_progress,
                                                    std::stop_token stop_token) const {
  const auto load = MakeLoader(options_.read_options, /*may_download=*/true, on_progress);
  ASSIGN_OR_RETURN(std::vector<ExperimentConfig> cells, SelectShardCells(request, registry_, load));
  const RunnerOptions runner = MakeRunnerOptions(*this, on_progress, std::move(stop_token));
  ASSIGN_OR_RETURN(const Trainers trainers, OpenTrainers(options_.device));
  ASSIGN_OR_RETURN(Store store, OpenStoreForWriting(options_));
  // The study is empty until the runs have finished, so that an interrupted call fails the gate.
  const bool is_sharded = request.shard.count > 1;
  RETURN_IF_ERROR(
      store.PutStudy({is_sharded ? StudyRecord::Kind::kMerge : StudyRecord::Kind::kRun}));
  ASSIGN_OR_RETURN(Plan plan, MakePlan(std::move(cells), MakePlanOptions(options_, &store, load)));
  RunsPlanned summary = SummarizePlan(plan, runner.memory);
  summary.core_count = runner.cores;
  if (options_.device == "cpu") {
    RETURN_IF_ERROR(CalibrateEstimates(plan, &store, *trainers.front(), runner.memory));
    summary.time = EstimatePendingTime(plan);
  }
  Notify(on_progress, summary);
  ASSIGN_OR_RETURN(const Failures failures, RunPlan(plan, trainers, store, runner));
  ASSIGN_OR_RETURN(std::vector<CellResult> results, ReadCells(store, ListRunKeys(plan)));
  if (!is_sharded) RETURN_IF_ERROR(store.PutStudy({StudyRecord::Kind::kRun, ListRunKeys(plan)}));
  return GridResult{std::move(results), DescribeFailures(plan, failures), plan.load_errors};
}

absl::StatusOr<Study> BenchmarkClient::Tune(const TuneRequest& request,
                                            const ProgressCallback& on_progress,
                                            std::stop_token stop_token) const {
  // Without a deadline, the study must not depend on the number of cores.
  constexpr int64_t kReferenceWorkerCount = 2;
  // For starting the process, stopping the last runs and writing the report.
  constexpr double kReservedFraction = 0.012;
  constexpr absl::Duration kReservedTime = absl::Milliseconds(700);
  TrialRunner::Options trial_options = {
      .runner = MakeRunnerOptions(*this, {}, std::move(stop_token)),
      .worker_count = kReferenceWorkerCount,
      .start = absl::Now()};
  if (request.checkpoint_path)
    RETURN_IF_ERROR(CheckCheckpointReplaceable(*request.checkpoint_path));
  ASSIGN_OR_RETURN(const Trainers trainers, OpenTrainers(options_.device));
  ASSIGN_OR_RETURN(const std::string name, FindDataset(request.dataset));
  const auto dataset_cache = std::make_shared<DatasetCache>(
      MakeLoader(options_.read_options, /*may_download=*/true, on_progress));
  ASSIGN_OR_RETURN(const std::shared_ptr<const Dataset> data, dataset_cache->Get(name));
  ASSIGN_OR_RETURN(const ResolvedStudy resolved,
                   ResolveStudy(request, *data, registry_,
                                {options_.device, GetCoreCount(), trial_options.runner.memory}));
  ASSIGN_OR_RETURN(Store store, OpenStoreForWriting(options_));
  RETURN_IF_ERROR(store.PutStudy({StudyRecord::Kind::kRun}));  // marks the call as unfinished
  Notify(on_progress, resolved.plan);

  trial_options.plan = MakePlanOptions(options_, &store, {});
  trial_options.plan.dataset_cache = dataset_cache;
  trial_options.size = GetDataSize(*data);
  trial_options.reference_seconds =
      GetReferenceSeconds(resolved.space, trial_options.size, request.budget);
  if (request.time_limit) {
    trial_options.deadline = trial_options.start +
                             std::max((1 - kReservedFraction) * *request.time_limit - kReservedTime,
                                      *request.time_limit / 2);
    trial_options.worker_count =
        std::ranges::fold_left(CountWorkersByTrainer(trainers, GetCoreCount()), 0, std::plus());
  }
  TrialRunner runner(trial_options, trainers, store);
  const std::atomic<int> core_count = GetCoreCount();
  const ScopedThreadCount thread_count_scope(core_count);
  const auto on_message = [&](const std::string& message) {
    Notify(on_progress, StudyProgress{absl::Now() - trial_options.start, message});
  };
  ASSIGN_OR_RETURN(TunerResult tuned,
                   RunTuner(resolved.space,
                            {.data = data,
                             .read_options = options_.read_options,
                             .budget = request.budget,
                             .keeps_all_methods = !request.selection.methods.empty(),
                             .on_message = on_message},
                            runner, *trainers.front(), store));

  Study study = {.recommendation = std::move(tuned.recommendation),
                 .result = {.failures = std::move(tuned.failures)},
                 .trial_count = std::ssize(runner.run_keys()),
                 .trained_count = runner.trained_count()};
  if (data->multi_label()) {
    study.recommendation.notes.emplace_back(
        "No checkpoint is saved, as predict does not support several labels per node.");
  } else {
    ASSIGN_OR_RETURN(const std::vector<std::string> messages,
                     SaveCheckpointFiles(study.recommendation.model, options_.store_path,
                                         request.checkpoint_path));
    study.recommendation.notes.append_range(messages);
  }
  ASSIGN_OR_RETURN(study.result.cells, ReadCells(store, tuned.final_keys));
  tuned.final_keys.append_range(runner.run_keys());
  RETURN_IF_ERROR(store.PutStudy({StudyRecord::Kind::kTune, std::move(tuned.final_keys)}));
  return study;
}

absl::StatusOr<PredictResult> BenchmarkClient::Predict(PredictRequest request,
                                                       const ProgressCallback& on_progress) const {
  for (std::optional<std::string>* name : {&request.metric, &request.model, &request.method})
    *name = name->transform(CanonicalizeName);
  ASSIGN_OR_RETURN(request.dataset, FindDataset(request.dataset));
  const std::string& name = request.dataset;
  ASSIGN_OR_RETURN(const Trainers trainers, OpenTrainers(options_.device));
  const std::atomic<int> core_count = GetCoreCount();
  const ScopedThreadCount thread_count_scope(core_count);

  PredictResult result = {.checkpoint_path = request.checkpoint_path};
  if (!result.checkpoint_path)
    result.checkpoint_path = FindCheckpointFile(options_.store_path, name, request.metric);
  if (result.checkpoint_path) {
    ASSIGN_OR_RETURN(result.model, ReadSavedModel(*result.checkpoint_path));
  }
  if (!result.checkpoint_path || !MatchesFilters(result.model, request)) {
    if (request.checkpoint_path) {
      return absl::InvalidArgumentError(absl::StrCat(
          *request.checkpoint_path, ": holds ", result.model.model, " + ", result.model.method,
          " by ", GetMetricName(result.model.metric), ", which the other flags exclude"));
    }
    result.checkpoint_path.reset();
    ReadOptions read_options = MergeReadOptions(result.model, name, options_.read_options);
    read_options.transform = nullptr;
    ASSIGN_OR_RETURN(result.model,
                     TrainStoredCell(*this, request, read_options, *trainers.front(), on_progress));
  }
  ASSIGN_OR_RETURN(Dataset data,
                   MakeLoader(MergeReadOptions(result.model, name, options_.read_options),
                              /*may_download=*/true, on_progress)(name));
  result.warnings = data.warnings;
  ASSIGN_OR_RETURN(result.predictions,
                   ApplySavedModel(result.model, std::move(data), request.options, registry_,
                                   *trainers.front()));
  return result;
}

absl::StatusOr<Plan> BenchmarkClient::PlanGrid(const GridRequest& request) const {
  const auto load = MakeLoader(options_.read_options, /*may_download=*/false, {});
  ASSIGN_OR_RETURN(std::vector<ExperimentConfig> cells, SelectShardCells(request, registry_, load));
  ASSIGN_OR_RETURN(const std::optional<Store> store, OpenStoreIfExists(options_));
  const double memory_bytes = options_.memory_bytes.value_or(GetMemoryLimit());
  const PlanOptions plan_options = MakePlanOptions(options_, store ? &*store : nullptr, load);
  ASSIGN_OR_RETURN(Plan plan, MakePlan(std::move(cells), plan_options));
  if (options_.device != "cpu") return plan;
  ASSIGN_OR_RETURN(const Trainers trainers, OpenTrainers(options_.device));
  RETURN_IF_ERROR(CalibrateEstimates(plan, plan_options.store, *trainers.front(), memory_bytes));
  return plan;
}

absl::StatusOr<StudyPlanned> BenchmarkClient::PlanStudy(const TuneRequest& request,
                                                        const ProgressCallback& on_progress) const {
  const StudyResources resources = {options_.device, GetCoreCount(),
                                    options_.memory_bytes.value_or(GetMemoryLimit())};
  ASSIGN_OR_RETURN(const Dataset data, LoadDataset(request.dataset, on_progress));
  ASSIGN_OR_RETURN(ResolvedStudy resolved, ResolveStudy(request, data, registry_, resources));
  return std::move(resolved.plan);
}

absl::StatusOr<std::vector<ShardWork>> BenchmarkClient::PlanShards(const RunSelection& selection,
                                                                   int64_t shard_count) const {
  const auto load = MakeLoader(options_.read_options, /*may_download=*/false, {});
  ASSIGN_OR_RETURN(const std::vector<ExperimentConfig> cells,
                   SelectCells(selection, registry_, load));
  ASSIGN_OR_RETURN(const std::optional<Store> store, OpenStoreIfExists(options_));
  return augbench::PlanShards(cells, shard_count,
                              MakePlanOptions(options_, store ? &*store : nullptr, load));
}

absl::StatusOr<std::vector<ShardWork>> BenchmarkClient::PrepareShards(
    const RunSelection& selection, int64_t shard_count, const std::filesystem::path& directory,
    const ProgressCallback& on_progress) const {
  const auto load = MakeLoader(options_.read_options, /*may_download=*/true, on_progress);
  ASSIGN_OR_RETURN(const std::vector<ExperimentConfig> cells,
                   SelectCells(selection, registry_, load));
  ASSIGN_OR_RETURN(Store store, Store::OpenExclusively(options_.store_path));
  RETURN_IF_ERROR(GatherShardStores(directory, store));
  RETURN_IF_ERROR(store.PutStudy({StudyRecord::Kind::kMerge}));
  ASSIGN_OR_RETURN(
      std::vector<ShardWork> shards,
      augbench::PlanShards(cells, shard_count, MakePlanOptions(options_, &store, load)));
  for (const ShardWork& shard : shards) RETURN_IF_ERROR(SeedShardStore(directory, shard, store));
  return shards;
}

absl::StatusOr<Dataset> BenchmarkClient::LoadDataset(const std::string& dataset,
                                                     const ProgressCallback& on_progress) const {
  ASSIGN_OR_RETURN(const std::string name, FindDataset(dataset));
  return MakeLoader(options_.read_options, /*may_download=*/true, on_progress)(name);
}

absl::StatusOr<std::map<std::string, absl::StatusOr<std::filesystem::path>>>
BenchmarkClient::FetchDatasets(const RunSelection& selection,
                               const ProgressCallback& on_progress) const {
  ASSIGN_OR_RETURN(const std::vector<ExperimentConfig> cells, SelectCells(selection, registry_));
  const DataLocations locations = DataLocations::FromEnvironment();
  std::map<std::string, absl::StatusOr<std::filesystem::path>> paths;
  for (const ExperimentConfig& cell : cells) {
    if (paths.contains(cell.dataset)) continue;
    NotifyIfDownloading(on_progress, cell.dataset, locations);
    paths.emplace(cell.dataset, FetchDataset(cell.dataset, locations));
  }
  return paths;
}

absl::StatusOr<DiagnosticResults> BenchmarkClient::RunDiagnostics(
    const ProgressCallback& on_progress) const {
  const auto get_mixup_settings = [&](const std::string& dataset) {
    return GetDefaultSettings(registry_, dataset, "gcn", "mixup").value();
  };
  return augbench::RunDiagnostics(
      {MakeLoader({}, /*may_download=*/true, on_progress), get_mixup_settings, GetCoreCount()});
}

absl::StatusOr<GateResult> BenchmarkClient::CheckBaseline(const std::filesystem::path& baseline,
                                                          const GateThresholds& thresholds) const {
  ASSIGN_OR_RETURN(const Store store, Store::OpenForReading(options_.store_path));
  return CheckAgainstBaseline(store, baseline, GetBuildId(), thresholds);
}

absl::StatusOr<size_t> BenchmarkClient::UpdateBaseline(
    const std::filesystem::path& baseline) const {
  ASSIGN_OR_RETURN(const Store store, Store::OpenForReading(options_.store_path));
  return augbench::UpdateBaseline(store, baseline, GetBuildId());
}

absl::StatusOr<std::vector<absl::StatusOr<MergeCounts>>> BenchmarkClient::MergeRuns(
    const std::vector<std::string>& sources) const {
  // Do not create a store if no source exists.
  if (std::ranges::none_of(sources, [](const std::string& path) { return GetFileSize(path).ok(); }))
    return sources.empty() ? absl::InvalidArgumentError("no file to merge")
                           : GetFileSize(sources.front()).status();
  ASSIGN_OR_RETURN(Store store, OpenStoreForWriting(options_));
  std::vector<absl::StatusOr<MergeCounts>> results;
  results.reserve(sources.size());
  for (const std::string& source : sources) results.push_back(augbench::MergeRuns(source, store));
  return results;
}

absl::Status BenchmarkClient::ExportRuns(ExportFormat format, std::ostream& out,
                                         const RunFilter& filter) const {
  ASSIGN_OR_RETURN(const Store store, Store::OpenForReading(options_.store_path));
  if (format == ExportFormat::kBrief) return ExportBriefRuns(store, DropCurves, out, filter);
  return augbench::ExportRuns(store, format, out, filter);
}

absl::StatusOr<ImportCounts> BenchmarkClient::ImportScores(
    const ImportRequest& request, const ProgressCallback& on_progress) const {
  const auto load = [&](const std::string& dataset) { return LoadDataset(dataset, on_progress); };
  return augbench::ImportScores(request, load, options_.store_path);
}

}  // namespace augbench
