#include "benchmarks/search/trial_runner.h"

#include <algorithm>
#include <condition_variable>
#include <limits>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "benchmarks/runner/memory.h"
#include "benchmarks/search/search_space.h"
#include "benchmarks/stats/cell_results.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

std::string GetTrialKey(const ExperimentConfig& trial) {
  const Repeat& repeat = trial.repeats.at(0);
  return absl::StrCat(GetCandidateKey(trial), " ", GetMaxEpochs(trial.model_settings), " ",
                      trial.split.ToString(), " ", repeat.split_index, " ", repeat.seed);
}

}  // namespace

ExperimentConfig MakeTrial(ExperimentConfig config, int64_t index, std::optional<int64_t> seed) {
  config.repeats = {{.seed = seed.value_or(index), .split_index = index}};
  return config;
}

TrialRunner::TrialRunner(Options options, std::span<const std::unique_ptr<Trainer>> trainers,
                         Store& store)
    : options_(std::move(options)),
      trainers_(trainers),
      store_(store),
      runtime_(options_.size, has_deadline()) {
  options_.plan.role = Role::kTrial;
  if (!options_.deadline) return;
  timer_ = std::jthread(
      [this, deadline = absl::ToChronoTime(*options_.deadline)](const std::stop_token& stop_token) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_until(lock, stop_token, deadline, [] { return false; });
        abort_source_.request_stop();
      });
}

absl::StatusOr<std::vector<std::optional<RunRecord>>> TrialRunner::Run(
    std::span<const ExperimentConfig> trials, Mode mode) {
  RunnerOptions runner = options_.runner;
  runner.retrains_stored =
      mode == Mode::kRetrainUntilDeadline || mode == Mode::kRetrainToCompletion;
  if (mode == Mode::kUntilDeadline || mode == Mode::kRetrainUntilDeadline)
    runner.abort_token = abort_source_.get_token();
  runner.on_trained = [&](const RunRecord& run, Checkpoint checkpoint) {
    ++trained_count_;
    if (run.split_index == 0 && run.split == SplitRule{SplitRule::Kind::kHoldout}.ToString())
      CacheCheckpoint(run, std::move(checkpoint), /*is_pinned=*/runner.retrains_stored);
  };
  options_.plan.store = runner.retrains_stored ? nullptr : &store_;
  ASSIGN_OR_RETURN(Plan plan, MakePlan({trials.begin(), trials.end()}, options_.plan));
  absl::Status status = RunPlan(plan, trainers_, store_, runner).status();
  if (!status.ok() && (!absl::IsCancelled(status) || runner.stop_token.stop_requested()))
    return status;

  std::vector<std::optional<RunRecord>> runs(trials.size());
  for (size_t i = 0; i < trials.size(); ++i) {
    RETURN_IF_ERROR(
        store_.ForEachRun(ListCellKeys(plan.cells[i]), Curves::kRead, [&](const RunRecord& run) {
          runs[i] = run;
          RecordRun(trials[i], run);
          return absl::OkStatus();
        }));
  }
  return runs;
}

void TrialRunner::RecordRun(const ExperimentConfig& trial, const RunRecord& run) {
  run_keys_.insert(run.key);
  if (!finished_trials_.insert(GetTrialKey(trial)).second || run.status != RunStatus::kOk) return;
  runtime_.AddRun(trial, run);
  const int64_t epochs = GetMaxEpochs(trial.model_settings) > 0 ? run.outcome.epochs : 1;
  spent_reference_seconds_ +=
      static_cast<double>(epochs) * runtime_.GetReferenceEpochSeconds(trial);
}

void TrialRunner::CacheCheckpoint(const RunRecord& run, Checkpoint checkpoint, bool is_pinned) {
  constexpr size_t kMaxBytes = 256 << 20;
  constexpr double kPinned = std::numeric_limits<double>::infinity();
  size_t bytes = checkpoint.serialized_model.size();
  for (const Checkpoint::Tensor& tensor : checkpoint.tensors)
    bytes += sizeof(float) * tensor.values.size();
  checkpoints_[run.key] = {std::make_shared<const Checkpoint>(std::move(checkpoint)),
                           is_pinned ? kPinned : run.outcome.validation, bytes};
  size_t total_bytes = 0;
  for (const auto& [key, cached] : checkpoints_) total_bytes += cached.bytes;
  while (total_bytes > kMaxBytes && checkpoints_.size() > 1) {
    const auto lowest = std::ranges::min_element(
        checkpoints_, {}, [](const auto& entry) { return entry.second.priority; });
    if (lowest->second.priority == kPinned) break;
    total_bytes -= lowest->second.bytes;
    checkpoints_.erase(lowest);
  }
}

std::shared_ptr<const Checkpoint> TrialRunner::FindCheckpoint(const std::string& run_key) const {
  const auto found = checkpoints_.find(run_key);
  return found == checkpoints_.end() ? nullptr : found->second.checkpoint;
}

double TrialRunner::GetTotalSeconds() const {
  if (!options_.deadline) return options_.reference_seconds;
  return absl::ToDoubleSeconds(*options_.deadline - options_.start) *
         static_cast<double>(worker_count());
}

double TrialRunner::GetSpentFraction() const {
  if (!options_.deadline) return spent_reference_seconds_ / options_.reference_seconds;
  return absl::FDivDuration(absl::Now() - options_.start, *options_.deadline - options_.start);
}

double TrialRunner::GetSecondsUntil(double fraction) const {
  return std::max(fraction - GetSpentFraction(), 0.0) * GetTotalSeconds();
}

double TrialRunner::EstimateSeconds(const ExperimentConfig& trial) const {
  return finished_trials_.contains(GetTrialKey(trial)) ? 0 : runtime_.EstimateSeconds(trial);
}

bool TrialRunner::FitsInMemory(const ExperimentConfig& config) const {
  return CheckFitsInMemory(EstimatePeakMemory(config, options_.size, options_.plan.device),
                           options_.runner.memory)
      .ok();
}

}  // namespace augbench
