#include "benchmarks/runner/runner.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmarks/runner/dataset_description.h"
#include "benchmarks/runner/environment.h"
#include "benchmarks/runner/memory.h"
#include "benchmarks/runner/run_key.h"
#include "benchmarks/runner/scheduler.h"
#include "benchmarks/store/run_lock.h"
#include "benchmarks/store/store.h"
#include "datasets/split.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

// Recomputes the split, since keeping every split in the plan could exceed the dataset's size.
absl::StatusOr<Prediction> TrainRepeat(const ExperimentConfig& cell, const Repeat& repeat,
                                       std::shared_ptr<const Dataset> data,
                                       std::stop_token abort_token, Trainer& trainer) {
  ASSIGN_OR_RETURN(Split split, MakeSplit(*data, cell.split, repeat.split_index, repeat.seed));
  return trainer.Predict({.data = std::move(data),
                          .split = std::move(split),
                          .model = cell.model,
                          .method = cell.method,
                          .settings = JoinSettings(cell.model_settings, cell.method_settings),
                          .seed = repeat.seed,
                          .metric = *cell.metric,
                          .stop_token = std::move(abort_token)},
                         /*examples=*/{});
}

RunRecord FinalizeRecord(RunRecord record, const absl::StatusOr<Prediction>& outcome) {
  record.finished_at = GetUtcTimestamp();
  if (outcome.ok()) {
    record.outcome = outcome->outcome;
  } else {
    record.status = RunStatus::kFailed;
    record.error = outcome.status().message();
  }
  return record;
}

// Executes the runs of one role.
class Runner {
 public:
  Runner(const Plan& plan, std::span<const std::unique_ptr<Trainer>> trainers, Store& store,
         const RunnerOptions& options, Failures& failures)
      : dataset_cache_(*plan.dataset_cache),
        cells_(plan.cells),
        trainers_(trainers),
        store_(store),
        options_(options),
        failures_(failures) {}

  absl::Status ExecuteRuns(Role role) {
    std::vector<Task> copies;
    for (size_t cell = 0; cell < cells_.size(); ++cell) {
      if (cells_[cell].record.role != role) continue;
      for (const PlannedRun& run : cells_[cell].runs) {
        if (run.key.empty() || run.action == RunAction::kSkip) continue;
        (run.action == RunAction::kCopy ? copies : tasks_).push_back({cell, &run});
      }
    }
    if (!tasks_.empty()) TrainPendingRuns(role);
    RETURN_IF_ERROR(error_);
    for (const Task& task : copies) RETURN_IF_ERROR(CopyRun(task, task.run->original));
    return absl::OkStatus();
  }

 private:
  struct Task {
    size_t cell;
    const PlannedRun* run;
    bool is_deferred = false;
  };

  // Groups tasks by dataset, so that few datasets are loaded at once, and puts the slowest first.
  void SortTasks() {
    std::map<std::string, double> max_seconds;
    for (const PlannedCell& planned : cells_) {
      double& seconds = max_seconds[planned.cell.dataset];
      seconds = std::max(seconds, planned.seconds);
    }
    std::vector<std::tuple<double, std::string_view, double>> rank;
    for (const PlannedCell& planned : cells_)
      rank.emplace_back(max_seconds[planned.cell.dataset], planned.cell.dataset, planned.seconds);
    std::ranges::stable_sort(tasks_, std::greater(),
                             [&](const Task& task) { return rank[task.cell]; });
  }

  void TrainPendingRuns(Role role) {
    SortTasks();
    std::vector<ProgressTracker::Group> groups;
    for (const PlannedCell& planned : cells_) {
      groups.push_back({.cost = planned.seconds});
      needs_.push_back(EstimatePeakMemory(planned.cell, planned.size, planned.record.device));
    }
    for (const Task& task : tasks_) ++groups[task.cell].runs;
    std::vector<size_t> cell_of_task;
    cell_of_task.reserve(tasks_.size());
    for (const Task& task : tasks_) cell_of_task.push_back(task.cell);

    for (const std::unique_ptr<Trainer>& trainer : trainers_)
      hardware_.push_back(trainer->hardware());

    ProgressTracker progress(groups, role);
    options_.on_progress(progress.GetProgress());
    const auto fit = [&](std::span<const size_t> cells) {
      std::vector<MemoryEstimate> needs;
      needs.reserve(cells.size());
      for (const size_t cell : cells) needs.push_back(needs_[cell]);
      return SumMemoryEstimates(needs) <= options_.memory;
    };
    ScheduleTasks(cell_of_task, CountWorkersByTrainer(trainers_, options_.cores), options_.cores,
                  fit, [&](const Attempt& attempt) {
                    const absl::StatusOr<AttemptResult> end = TryRun(attempt, progress);
                    const std::scoped_lock lock(mutex_);
                    error_.Update(end.status());
                    return end.value_or(AttemptResult::kStopAll);
                  });
  }

  void ReportRun(ProgressTracker& progress, size_t cell, bool ok, double run_seconds) {
    const std::scoped_lock lock(mutex_);
    progress.AddRun(cell, ok, run_seconds);
    options_.on_progress(progress.GetProgress());
  }

  absl::Status CopyRun(const Task& task, const std::string& key) {
    RunRecord record;
    RETURN_IF_ERROR(store_.ForEachRun({&key, 1}, Curves::kRead, [&](const RunRecord& original) {
      record = original;
      return absl::OkStatus();
    }));
    if (record.key.empty()) {
      return absl::DataLossError(
          absl::StrCat(store_.path().string(), ": run ", key, " was deleted after planning"));
    }
    record.key = task.run->key;
    record.role = cells_[task.cell].record.role;
    record.search = cells_[task.cell].record.search;
    return CommitRun(task, record);
  }

  absl::Status CommitRun(const Task& task, const RunRecord& record) {
    RETURN_IF_ERROR(store_.Put(record));
    const std::scoped_lock lock(mutex_);
    if (record.status == RunStatus::kFailed)
      failures_[task.cell] = {failures_[task.cell].count + 1, record.error};
    return absl::OkStatus();
  }

  // Also writes the dataset's description to the store, before its first run.
  absl::StatusOr<std::shared_ptr<const Dataset>> GetDataset(const RunRecord& cell) {
    ASSIGN_OR_RETURN(std::shared_ptr<const Dataset> data, dataset_cache_.Get(cell.dataset));
    const std::scoped_lock lock(mutex_);
    if (described_.insert(cell.dataset).second) {
      RETURN_IF_ERROR(store_.PutDataset(DescribeForStore(*data, cell.dataset, cell.data_hash)));
    }
    return data;
  }

  absl::StatusOr<AttemptResult> TryRun(const Attempt& attempt, ProgressTracker& progress) {
    if (options_.stop_token.stop_requested() || options_.abort_token.stop_requested())
      return absl::CancelledError("stopped on request; the finished runs are stored");
    Task& task = tasks_[attempt.task];
    const std::string training_key = StripKeySuffix(task.run->key);
    ASSIGN_OR_RETURN(const std::optional<RunLock> run_lock,
                     RunLock::Acquire(store_.path(), training_key, /*wait=*/task.is_deferred));
    if (!run_lock.has_value()) {
      task.is_deferred = true;
      return AttemptResult::kDeferred;
    }
    ASSIGN_OR_RETURN(const auto stored, store_.ListOkKeys({&training_key, 1}));
    if (stored.front().empty() || options_.retrains_stored)
      return TrainAndCommit(attempt, progress);
    if (std::ranges::count(stored.front(), task.run->key) == 0)
      RETURN_IF_ERROR(CopyRun(task, stored.front().front()));
    ReportRun(progress, task.cell, /*ok=*/true, /*run_seconds=*/0);
    return AttemptResult::kDone;
  }

  absl::StatusOr<AttemptResult> TrainAndCommit(const Attempt& attempt, ProgressTracker& progress) {
    const Task& task = tasks_[attempt.task];
    const PlannedCell& planned = cells_[task.cell];
    std::chrono::duration<double> seconds{};
    absl::StatusOr<Prediction> outcome;
    if (const absl::Status memory_check = CheckFitsInMemory(needs_[task.cell], options_.memory);
        !memory_check.ok()) {
      outcome = memory_check;
    } else {
      ASSIGN_OR_RETURN(std::shared_ptr<const Dataset> data, GetDataset(planned.record));
      const auto start = std::chrono::steady_clock::now();
      outcome = TrainRepeat(planned.cell, task.run->repeat, std::move(data), options_.abort_token,
                            *trainers_[attempt.device]);
      seconds = std::chrono::steady_clock::now() - start;
      if (absl::IsCancelled(outcome.status())) return outcome.status();
      if (absl::IsResourceExhausted(outcome.status()) && !attempt.alone)
        return AttemptResult::kOutOfMemory;
    }
    RunRecord record = FinalizeRecord(MakeRunRecord(planned, *task.run), outcome);
    record.train_seconds = seconds.count();
    record.build = options_.build;
    record.hardware = hardware_[attempt.device];
    RETURN_IF_ERROR(CommitRun(task, record));
    if (outcome.ok() && options_.on_trained) {
      const std::scoped_lock lock(mutex_);
      options_.on_trained(record, std::move(outcome->checkpoint));
    }
    ReportRun(progress, task.cell, record.status == RunStatus::kOk, record.train_seconds);
    return AttemptResult::kDone;
  }

  DatasetCache& dataset_cache_;
  std::span<const PlannedCell> cells_;
  std::span<const std::unique_ptr<Trainer>> trainers_;
  Store& store_;
  const RunnerOptions& options_;
  std::vector<Task> tasks_;
  std::vector<MemoryEstimate> needs_;  // by cell
  std::vector<std::string> hardware_;  // by trainer

  std::mutex mutex_;  // guards all below
  std::set<std::string> described_;
  Failures& failures_;
  absl::Status error_;
};

}  // namespace

std::vector<int> CountWorkersByTrainer(std::span<const std::unique_ptr<Trainer>> trainers,
                                       int core_count) {
  const int cores_per_trainer = std::max(1, core_count / static_cast<int>(trainers.size()));
  std::vector<int> counts;
  for (const std::unique_ptr<Trainer>& trainer : trainers)
    counts.push_back(trainer->GetMaxConcurrentRuns(cores_per_trainer));
  return counts;
}

absl::StatusOr<Failures> RunPlan(Plan& plan, std::span<const std::unique_ptr<Trainer>> trainers,
                                 Store& store, const RunnerOptions& options) {
  Failures failures;
  RETURN_IF_ERROR(Runner(plan, trainers, store, options, failures).ExecuteRuns(Role::kTrial));
  RETURN_IF_ERROR(ResolveSearches(plan, store));
  RETURN_IF_ERROR(Runner(plan, trainers, store, options, failures).ExecuteRuns(Role::kFinal));
  return failures;
}

}  // namespace augbench
