#include "benchmarks/search/tuner.h"

#include <algorithm>
#include <functional>
#include <list>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmarks/runner/cost.h"
#include "benchmarks/search/comparison.h"
#include "benchmarks/search/successive_halving.h"
#include "benchmarks/stats/cell_results.h"
#include "gnn/base/status.h"
#include "gnn/data/jackknife.h"

namespace augbench {

namespace {

using Entry = SuccessiveHalving::Entry;

// The fractions of the budget by which the search of backbones, that of methods and the training of
// the ensemble end.
struct Schedule {
  double backbones;
  double methods;
  double ensemble;
};
constexpr Schedule kWithVerdicts = {0.5, 0.62, 0.72};
constexpr Schedule kWithoutVerdicts = {0.8, 0.85, 0.97};
constexpr double kBaselineFraction = 0.06;  // for each baseline

constexpr int64_t kDefaultTrials = 40;
constexpr int64_t kDefaultObservations = 10;
constexpr int64_t kMinObservations = 3;
constexpr int64_t kMaxRepeats = 1000;
constexpr int64_t kMaxMethodTrials = 3;
constexpr int64_t kMaxMembers = 5;

class Tuner {
 public:
  Tuner(const SearchSpace& space, const TunerOptions& options, const Split& split,
        TrialRunner& runner)
      : space_(space),
        options_(options),
        split_(split),
        runner_(runner),
        metric_(space.metric()),
        max_trials_(
            options.budget.trials.value_or(runner.has_deadline() ? kMaxRepeats : kDefaultTrials)),
        max_observations_(options.budget.reruns.value_or(
            runner.has_deadline() ? kMaxRepeats : kDefaultObservations)) {}

  absl::StatusOr<TunerResult> Run(Trainer& trainer, Store& store) {
    for (const ModelGroup& group : space_.groups()) RETURN_IF_ERROR(StartSearch(group));
    if (std::ranges::none_of(searches_, [](const GroupSearch& search) {
          return search.group.may_win && search.halving.FindBestEntry() != nullptr;
        }))
      return MakeNoResultError();
    RETURN_IF_ERROR(ContinueSearches(kWithVerdicts.backbones));
    const Schedule schedule = HasBudgetForComparisons() ? kWithVerdicts : kWithoutVerdicts;
    RETURN_IF_ERROR(ContinueSearches(schedule.backbones));
    ASSIGN_OR_RETURN(const Entry winner, SelectWinner(schedule.methods));
    ASSIGN_OR_RETURN(std::vector<Checkpoint> members, TrainMembers(winner, schedule.ensemble));
    ASSIGN_OR_RETURN(result_.recommendation,
                     MakeRecommendation(winner.config, std::move(members), options_.data,
                                        options_.read_options, trainer));
    result_.recommendation.description = space_.DescribeCandidate(winner.config);
    result_.recommendation.model.split_scores = winner.split_scores;
    AddBaselines();
    RETURN_IF_ERROR(CompareMethods(store));
    return std::move(result_);
  }

 private:
  struct GroupSearch {
    const ModelGroup& group;
    SuccessiveHalving halving;
    uint64_t mutation_count = 0;
  };

  SuccessiveHalving::Options GetHalvingOptions() const {
    // Without a deadline the verdicts are always made, which takes some thirty runs of the
    // backbone.
    constexpr double kMaxReferenceFraction = 0.04;
    return {.patience = 0,
            .max_split_count = max_observations_,
            .validation_size = static_cast<double>(
                CountEffectiveExamples(*options_.data, split_.validation, metric_)),
            .max_run_fraction = runner_.has_deadline() ? 1 : kMaxReferenceFraction};
  }

  void ReportBestCandidate(const SuccessiveHalving& halving) {
    const Entry* leader = halving.FindBestEntry();
    if (leader == nullptr) return;
    const std::string description = space_.DescribeCandidate(leader->config);
    const double score = ComputeSummary(leader->split_scores).mean;
    if (!reported_leaders_.emplace(description, score).second) return;
    options_.on_message(absl::StrFormat("validation %.2f, best of %d: %s", score,
                                        halving.CountEvaluatedEntries(), description));
  }

  // Divides what remains until `end_fraction` among the groups from `group` on.
  double GetGroupEnd(const ModelGroup& group, double end_fraction) const {
    const double spent = runner_.GetSpentFraction();
    if (group.is_baseline) return spent + kBaselineFraction;
    return spent +
           (end_fraction - spent) / static_cast<double>(&space_.groups().back() - &group + 1);
  }

  absl::Status StartSearch(const ModelGroup& group) {
    SuccessiveHalving::Options halving_options = GetHalvingOptions();
    if (max_trials_ > 1 && !group.is_baseline) halving_options.patience = space_.patience();
    halving_options.needs_result = !group.is_baseline;
    halving_options.on_rung_end = std::bind_front(&Tuner::ReportBestCandidate, this);
    if (group.is_baseline) halving_options.max_split_count = 1;
    GroupSearch& search =
        searches_.emplace_back(group, SuccessiveHalving(runner_, halving_options));
    int64_t count = 0;
    for (const ExperimentConfig& candidate : space_.ListInitialCandidates(group)) {
      if (count < max_trials_ && search.halving.AddCandidate(candidate)) ++count;
    }
    return RunRound(search, GetGroupEnd(group, kWithVerdicts.backbones));
  }

  absl::Status RunRound(GroupSearch& search, double end_fraction) {
    RETURN_IF_ERROR(search.halving.RunRound(end_fraction));
    // A stored leader has no weights. Training it now keeps that time within the search's share.
    const Entry* leader = search.halving.FindBestEntry();
    if (leader == nullptr || search.group.is_baseline || !runner_.has_deadline() ||
        options_.budget.trials || runner_.FindCheckpoint(leader->first_run.key) != nullptr)
      return absl::OkStatus();
    return runner_.Run({&leader->config, 1}, TrialRunner::Mode::kRetrainUntilDeadline).status();
  }

  // Returns how many new candidates it found, by mutating the best three.
  int64_t AddMutations(GroupSearch& search) const {
    constexpr int kMaxAttempts = 200;
    const int64_t round_size = std::min(std::max<int64_t>(6, 2 * runner_.worker_count()),
                                        max_trials_ - search.halving.CountEvaluatedEntries());
    std::vector<ExperimentConfig> parents;
    for (const Entry* entry : search.halving.ListBestEntries(3)) parents.push_back(entry->config);
    int64_t count = 0;
    for (int attempt = 0; attempt < kMaxAttempts && count < round_size; ++attempt) {
      const RandomKey key = RandomKey(search.mutation_count++).Child("mutation");
      if (search.halving.AddCandidate(space_.MutateCandidate(
              parents[key.Child("parent").Bits32(0) % parents.size()], search.group, key)))
        ++count;
    }
    return count;
  }

  absl::Status ContinueSearches(double end_fraction) {
    constexpr int kMaxIdleRounds = 3;
    for (GroupSearch& search : searches_) {
      const double group_end = GetGroupEnd(search.group, end_fraction);
      for (int idle_count = 0;
           !search.group.is_baseline && idle_count < kMaxIdleRounds && !runner_.is_expired();) {
        const Entry* leader = search.halving.FindBestEntry();
        // A round is useless unless it can train its best candidates in full.
        if (leader == nullptr ||
            runner_.GetSecondsUntil(group_end) <
                3 * runner_.runtime().EstimateSeconds(leader->config) ||
            AddMutations(search) == 0)
          break;
        const int64_t old_count = search.halving.CountEvaluatedEntries();
        RETURN_IF_ERROR(RunRound(search, group_end));
        idle_count = search.halving.CountEvaluatedEntries() > old_count ? 0 : idle_count + 1;
      }
    }
    return absl::OkStatus();
  }

  absl::Status MakeNoResultError() const {
    for (const GroupSearch& search : searches_) {
      if (!search.halving.first_error().empty())
        return absl::FailedPreconditionError("every trial failed: " + search.halving.first_error());
    }
    return absl::ResourceExhaustedError(
        "no candidate fits in memory; increase --memory to attempt the runs");
  }

  // The methods on each searched backbone. A baseline that ignores the edges shows what they add.
  std::vector<Arm> ListArms(int64_t trial_count) const {
    std::vector<Arm> arms;
    for (const GroupSearch& search : searches_) {
      const Entry* leader = search.halving.FindBestEntry();
      if (leader == nullptr) continue;
      const std::vector<Arm> backbone_arms = space_.ListArms(leader->config, trial_count);
      if (!search.group.is_baseline) {
        arms.append_range(backbone_arms);
      } else if (search.group.may_win && !leader->config.model->uses_edges) {
        arms.push_back(backbone_arms.front());
      }
    }
    return arms;
  }

  double EstimateSeconds(const Arm& arm) const {
    return EstimateObservationSeconds({&arm, 1}, runner_.runtime());
  }

  // Removes the most expensive method unless it is the last, and returns its name.
  std::optional<std::string> RemoveMostExpensiveMethod(std::vector<Arm>& arms) const {
    const auto augments = [](const Arm& arm) { return arm.trials.front().method->augments(); };
    if (std::ranges::count_if(arms, augments) < 2) return std::nullopt;
    const auto costliest = std::ranges::max_element(
        arms, {}, [&](const Arm& arm) { return augments(arm) ? EstimateSeconds(arm) : 0; });
    std::string name = FormatArmName(costliest->trials.front());
    arms.erase(costliest);
    return name;
  }

  bool HasBudgetForComparisons() const {
    std::vector<Arm> arms = ListArms(/*trial_count=*/1);
    while (RemoveMostExpensiveMethod(arms)) {
    }
    return !runner_.has_deadline() ||
           kMinObservations * EstimateObservationSeconds(arms, runner_.runtime()) <=
               runner_.GetSecondsUntil(runner_.GetSpentFraction() + 1 - kWithVerdicts.ensemble);
  }

  // The leaders of all groups compete with the methods on them.
  absl::StatusOr<Entry> SelectWinner(double end_fraction) {
    SuccessiveHalving::Options halving_options = GetHalvingOptions();
    halving_options.max_run_fraction = 1;
    halving_options.needs_result = false;
    SuccessiveHalving halving(runner_, halving_options);
    for (const GroupSearch& search : searches_) {
      const Entry* leader = search.halving.FindBestEntry();
      if (leader != nullptr && search.group.may_win)
        halving.AddCandidate(leader->config, /*is_reference=*/true);
    }
    std::vector<Arm> arms = ListArms(std::min(max_trials_, kMaxMethodTrials));
    std::ranges::stable_sort(arms, {}, [&](const Arm& arm) {
      return runner_.runtime().GetReferenceEpochSeconds(arm.trials.front());
    });
    for (size_t trial = 0; trial < kMaxMethodTrials; ++trial) {
      for (const Arm& arm : arms) {
        if (trial < arm.trials.size() && arm.trials[trial].method->augments())
          halving.AddCandidate(arm.trials[trial]);
      }
    }
    RETURN_IF_ERROR(halving.RunRound(end_fraction));
    const Entry* winner = halving.FindBestEntry();
    if (winner == nullptr) return MakeNoResultError();
    options_.on_message("chosen: " + space_.DescribeCandidate(winner->config));
    return *winner;
  }

  // Returns the weights of the winner's first run, and of as many further seeds as the budget
  // allows.
  absl::StatusOr<std::vector<Checkpoint>> TrainMembers(const Entry& winner, double end_fraction) {
    using enum TrialRunner::Mode;
    std::vector<Checkpoint> members;
    if (!CanSaveWeights(winner.config)) return members;
    const double count_within_budget =
        runner_.GetSecondsUntil(end_fraction) / runner_.runtime().EstimateSeconds(winner.config);
    std::vector<ExperimentConfig> trials;
    for (int64_t seed = 1; seed < std::min(kMaxMembers, max_observations_) &&
                           static_cast<double>(seed) <= count_within_budget;
         ++seed)
      trials.push_back(MakeTrial(winner.config, /*index=*/0, seed));
    if (runner_.FindCheckpoint(winner.first_run.key) == nullptr)
      RETURN_IF_ERROR(runner_.Run({&winner.config, 1}, kRetrainToCompletion).status());
    const auto add_member = [&](const RunRecord& run) {
      if (const std::shared_ptr<const Checkpoint> checkpoint = runner_.FindCheckpoint(run.key))
        members.push_back(*checkpoint);
    };
    add_member(winner.first_run);
    ASSIGN_OR_RETURN(const std::vector<std::optional<RunRecord>> runs,
                     runner_.Run(trials, kRetrainUntilDeadline));
    for (const std::optional<RunRecord>& run : runs) {
      if (run) add_member(*run);
    }
    return members;
  }

  void AddBaselines() {
    for (const GroupSearch& search : searches_) {
      const Entry* leader = search.halving.FindBestEntry();
      if (leader == nullptr) {
        const std::string& error = search.halving.first_error();
        result_.recommendation.notes.push_back(absl::StrCat(
            search.group.models.front()->description.name,
            " has no score: ", error.empty() ? "it did not fit in the budget" : error, "."));
        continue;
      }
      const TrainResult& outcome = leader->first_run.outcome;
      result_.recommendation.baselines.emplace_back(
          leader->config.model->description.name,
          ComputeScoreInterval(outcome.test,
                               outcome.curves.contains(kTestJackknife)
                                   ? outcome.curves.at(kTestJackknife)
                                   : std::vector<float>(),
                               CountEffectiveExamples(*options_.data, split_.test, metric_)));
    }
  }

  // Cuts the trials of each observation first, then methods, then observations.
  absl::Status CompareMethods(Store& store) {
    constexpr int64_t kObservationsBeforeMethods = 5;
    // A fixed share, so that asking for more reruns changes neither the trials nor the methods.
    const double seconds = runner_.GetSecondsUntil(
        runner_.has_deadline() ? 1 : runner_.GetSpentFraction() + 1 - kWithVerdicts.methods);
    std::vector<Arm> arms;
    const auto get_count_within_budget = [&] {
      return seconds / EstimateObservationSeconds(arms, runner_.runtime());
    };
    for (int64_t trial_count = std::min(max_trials_, kMaxMethodTrials); trial_count > 0;
         --trial_count) {
      arms = ListArms(trial_count);
      if (get_count_within_budget() >= kDefaultObservations) break;
    }
    if (arms.empty()) return absl::OkStatus();
    std::vector<std::string> dropped;
    while (!options_.keeps_all_methods && get_count_within_budget() < kObservationsBeforeMethods) {
      const std::optional<std::string> name = RemoveMostExpensiveMethod(arms);
      if (!name) break;
      dropped.push_back(*name);
    }
    int64_t count = max_observations_;
    if (!runner_.has_deadline() && !options_.budget.reruns)
      count = static_cast<int64_t>(std::clamp<double>(
          get_count_within_budget(), kObservationsBeforeMethods, kDefaultObservations));
    options_.on_message(absl::StrCat("comparing ", arms.size(),
                                     " methods and models, on splits by the rule ",
                                     ChooseOuterSplit(*options_.data).ToString()));
    ASSIGN_OR_RETURN(ComparisonResult comparison,
                     RunComparison(arms, *options_.data, count, runner_, store));
    dropped.append_range(comparison.unfinished_arms);
    if (!dropped.empty() && !comparison.final_keys.empty()) {
      result_.recommendation.notes.push_back(
          absl::StrCat("Not compared, to fit the budget: ", absl::StrJoin(dropped, ", "),
                       ". Give a larger --budget, or name them with --method."));
    }
    if (runner_.is_expired() && comparison.final_keys.size() < kMinObservations * arms.size())
      result_.recommendation.notes.emplace_back(
          "The budget went to the best model, and left too few repeats for verdicts.");
    result_.final_keys = std::move(comparison.final_keys);
    result_.failures = std::move(comparison.failures);
    return absl::OkStatus();
  }

  const SearchSpace& space_;
  const TunerOptions& options_;
  const Split& split_;
  TrialRunner& runner_;
  Metric metric_;
  int64_t max_trials_;
  int64_t max_observations_;
  std::list<GroupSearch> searches_;
  std::set<std::pair<std::string, double>> reported_leaders_;  // descriptions and scores
  TunerResult result_;
};

}  // namespace

double GetReferenceSeconds(const SearchSpace& space, const DataSize& size,
                           const SearchBudget& budget) {
  constexpr double kUnlimited = 1e15;
  constexpr double kMinSeconds = 50;
  constexpr double kDefaultRunCount = 80;
  if (budget.trials) return kUnlimited;
  const ExperimentConfig first = space.ListInitialCandidates(space.groups().back()).front();
  return std::max(kMinSeconds, kDefaultRunCount * EstimateRunSeconds(first, size));
}

absl::StatusOr<TunerResult> RunTuner(const SearchSpace& space, const TunerOptions& options,
                                     TrialRunner& runner, Trainer& trainer, Store& store) {
  ASSIGN_OR_RETURN(const Split split, MakeFinalSplit(*options.data));
  return Tuner(space, options, split, runner).Run(trainer, store);
}

}  // namespace augbench
