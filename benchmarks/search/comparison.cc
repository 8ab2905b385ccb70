#include "benchmarks/search/comparison.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "benchmarks/runner/run_key.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

// Returns nullopt unless all of the arm's trials have ended.
std::optional<RunRecord> MakeFinalRun(const Arm& arm,
                                      std::span<const std::optional<RunRecord>> trials) {
  std::vector<RunRecord> runs;
  for (const std::optional<RunRecord>& trial : trials) {
    if (!trial) return std::nullopt;
    runs.push_back(*trial);
  }
  RunRecord run = *std::ranges::max_element(runs, {}, [](const RunRecord& trial) {
    return std::tuple(trial.status == RunStatus::kOk, trial.outcome.validation,
                      -trial.outcome.GetValidationLoss());
  });
  run.role = Role::kFinal;
  if (runs.size() > 1) {
    run.search = {.candidates = arm.ranges,
                  .trials = "each run's own split",
                  .draws = std::ssize(runs),
                  .is_nested = true};
  }
  run.key = StripKeySuffix(run.key) + ComputeKeySuffix(run);
  return run;
}

}  // namespace

SplitRule ChooseOuterSplit(const Dataset& data) {
  if (data.given_splits.size() > 1) return {SplitRule::Kind::kStandard};
  if (data.given_splits.size() == 1) return {SplitRule::Kind::kHoldout};
  return {SplitRule::Kind::kPercentages, /*train=*/6000, /*validation=*/2000};
}

double EstimateObservationSeconds(std::span<const Arm> arms, const RuntimeModel& runtime) {
  double seconds = 0;
  for (const Arm& arm : arms) {
    for (const ExperimentConfig& trial : arm.trials) seconds += runtime.EstimateSeconds(trial);
  }
  return seconds;
}

absl::StatusOr<ComparisonResult> RunComparison(std::span<const Arm> arms, const Dataset& data,
                                               int64_t observation_count, TrialRunner& runner,
                                               Store& store) {
  // A batch has several runs for each worker, so that few idle while its last run ends.
  const size_t min_batch_size = 4 * runner.worker_count();
  ComparisonResult result;
  std::map<std::string, std::string> errors;  // by arm
  std::set<const Arm*> finished_arms;
  // Split 0 of `holdout` chose the backbone.
  for (int64_t index = 1; index <= observation_count && !runner.is_expired();) {
    std::vector<ExperimentConfig> trials;
    // The runner starts the slowest runs first, so a batch that the deadline ends loses the
    // reference of all its observations.
    const double count_within_budget =
        runner.has_deadline()
            ? runner.GetSecondsUntil(1) / EstimateObservationSeconds(arms, runner.runtime())
            : HUGE_VAL;
    const auto last_index = std::min<double>(
        observation_count, static_cast<double>(index) + std::max(count_within_budget - 1, 0.0));
    for (; static_cast<double>(index) <= last_index && trials.size() < min_batch_size; ++index) {
      for (const Arm& arm : arms) {
        for (const ExperimentConfig& trial : arm.trials)
          trials.emplace_back(MakeTrial(trial, index)).split = ChooseOuterSplit(data);
      }
    }
    ASSIGN_OR_RETURN(const std::vector<std::optional<RunRecord>> runs, runner.Run(trials));
    std::vector<RunRecord> final_runs;
    for (size_t first = 0; first < runs.size();) {
      for (const Arm& arm : arms) {
        std::optional<RunRecord> run =
            MakeFinalRun(arm, std::span(runs).subspan(first, arm.trials.size()));
        first += arm.trials.size();
        if (!run) continue;
        finished_arms.insert(&arm);
        if (run->status == RunStatus::kFailed)
          errors[FormatArmName(arm.trials.front())] = run->error;
        result.final_keys.push_back(run->key);
        final_runs.push_back(*std::move(run));
      }
    }
    RETURN_IF_ERROR(store.PutRuns(final_runs));
  }
  for (const Arm& arm : arms) {
    if (!finished_arms.contains(&arm))
      result.unfinished_arms.push_back(FormatArmName(arm.trials.front()));
  }
  for (const auto& [name, error] : errors)
    result.failures.push_back(absl::StrCat(name, ": every trial on a split failed: ", error));
  return result;
}

}  // namespace augbench
