#include "benchmarks/search/successive_halving.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>

#include "benchmarks/search/search_space.h"
#include "benchmarks/stats/cell_results.h"
#include "benchmarks/stats/significance.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

constexpr int kFullRung = 2;
constexpr std::array<int64_t, 5> kSplitCounts = {1, 1, 1, 3, 8};
// Maximum fraction of the round's remaining budget that each rung may use.
constexpr std::array<double, 5> kRungBudgetFractions = {0.3, 0.4, 0.7, 0.6, 0.7};

// To one significant digit, so that a repeated study finds its runs stored.
int64_t RoundDown(double epochs) {
  if (epochs < 1) return 1;
  const double unit = std::pow(10, std::floor(std::log10(epochs)));
  return std::llround(std::floor(epochs / unit) * unit);
}

}  // namespace

bool SuccessiveHalving::AddCandidate(const ExperimentConfig& config, bool is_reference) {
  if (!runner_.FitsInMemory(config) || !candidate_keys_.insert(GetCandidateKey(config)).second)
    return false;
  entries_.push_back({.config = config,
                      .max_epochs = GetMaxEpochs(config.model_settings),
                      .is_reference = is_reference});
  return true;
}

// Empty if the rung would add little to what the entry has.
std::vector<ExperimentConfig> SuccessiveHalving::ListTrials(const Entry& entry, int rung) const {
  ExperimentConfig config = entry.config;
  if (entry.max_epochs > 0 && rung <= kFullRung) {
    const double wall_seconds =
        runner_.GetSecondsUntil(limit_fraction_) / static_cast<double>(runner_.worker_count());
    const double affordable = wall_seconds / runner_.runtime().EstimateEpochSeconds(config);
    int64_t epochs = rung == kFullRung
                         ? entry.max_epochs
                         : std::min(entry.max_epochs,
                                    std::max<int64_t>((1 + 2 * rung) * options_.patience / 2, 1));
    if (!entry.is_reference && affordable < static_cast<double>(epochs)) {
      epochs = RoundDown(affordable);
      if (entry.rung >= 0 && 2 * epochs < 3 * GetMaxEpochs(config.model_settings)) return {};
    }
    config.model_settings["epochs"] = epochs;
  }
  const int64_t split_count = std::min(kSplitCounts.at(rung), options_.max_split_count);
  std::vector<ExperimentConfig> trials;
  trials.reserve(split_count);
  for (int64_t split = 0; split < split_count; ++split) trials.push_back(MakeTrial(config, split));
  return trials;
}

double SuccessiveHalving::EstimateSeconds(std::span<const ExperimentConfig> trials) const {
  double seconds = 0;
  for (const ExperimentConfig& trial : trials) seconds += runner_.EstimateSeconds(trial);
  return seconds;
}

// Takes the first `min_count` of the entries, and then those that fit in `seconds`.
absl::Status SuccessiveHalving::EvaluateRung(std::span<const size_t> indices, int rung,
                                             double seconds, size_t min_count) {
  std::vector<ExperimentConfig> trials;
  std::vector<std::pair<size_t, size_t>> indices_and_counts;
  for (const size_t index : indices) {
    if (entries_[index].has_failed || entries_[index].rung >= rung) continue;
    const std::vector<ExperimentConfig> entry_trials = ListTrials(entries_[index], rung);
    const double cost = EstimateSeconds(entry_trials);
    if (entry_trials.empty() ||
        (cost > 0 && cost > seconds && indices_and_counts.size() >= min_count))
      continue;
    seconds -= cost;
    trials.append_range(entry_trials);
    indices_and_counts.emplace_back(index, entry_trials.size());
  }
  using enum TrialRunner::Mode;
  const bool must_finish = options_.needs_result && CountEvaluatedEntries() == 0;
  ASSIGN_OR_RETURN(const std::vector<std::optional<RunRecord>> runs,
                   runner_.Run(trials, must_finish ? kToCompletion : kUntilDeadline));
  size_t first = 0;
  for (const auto& [index, count] : indices_and_counts) {
    Entry& entry = entries_[index];
    std::vector<double> scores;
    for (const std::optional<RunRecord>& run : std::span(runs).subspan(first, count)) {
      if (!run) continue;
      if (run->status == RunStatus::kOk) {
        scores.push_back(run->outcome.validation);
        continue;
      }
      entry.has_failed = true;
      if (first_error_.empty()) first_error_ = run->error;
    }
    if (scores.size() == count) {
      entry.config = trials[first];
      entry.first_run = runs[first].value_or(RunRecord());
      entry.rung = rung;
      entry.rung_scores.at(rung) = ComputeSummary(scores).mean;
      entry.split_scores = std::move(scores);
    }
    first += count;
  }
  return absl::OkStatus();
}

// Times two short runs, and starts all candidates at the highest rung that the budget allows.
absl::Status SuccessiveHalving::ChooseFirstRung(std::span<const size_t> indices,
                                                double end_fraction) {
  first_rung_ = kFullRung;
  if (options_.patience == 0) return absl::OkStatus();
  RETURN_IF_ERROR(EvaluateRung(indices.first(std::min<size_t>(indices.size(), 2)), /*rung=*/0,
                               kRungBudgetFractions[0] * runner_.GetSecondsUntil(end_fraction),
                               options_.needs_result ? 1 : 0));
  for (; first_rung_ > 0; --first_rung_) {
    double seconds = 0;
    for (const size_t index : indices)
      seconds += EstimateSeconds(ListTrials(entries_[index], first_rung_));
    if (seconds <= kRungBudgetFractions[0] * runner_.GetSecondsUntil(end_fraction)) break;
  }
  return absl::OkStatus();
}

std::vector<size_t> SuccessiveHalving::ListPromotedIndices(int rung) const {
  // A full run may follow either short one, since a costly candidate may have missed the second.
  const int previous = rung == kFullRung ? 0 : rung - 1;
  std::vector<std::pair<double, size_t>> ranking;  // by negated score
  for (size_t index = 0; index < entries_.size(); ++index) {
    const std::optional<double> score =
        std::ranges::max(std::span(entries_[index].rung_scores).subspan(previous, rung - previous));
    if (score && !entries_[index].has_failed) ranking.emplace_back(-*score, index);
  }
  if (ranking.empty()) return {};
  std::ranges::sort(ranking);
  // Further splits only help to tell close candidates apart. On a small validation set, all are
  // close.
  constexpr double kMinSizeToSkipSplits = 200;
  const double best_score = -ranking.front().first;
  const double min_score =
      rung <= kFullRung || options_.validation_size < kMinSizeToSkipSplits
          ? 0
          : best_score - 3 * ComputeMargin(best_score, kSplitCounts.at(previous));
  const size_t count = std::max<size_t>(2, (ranking.size() + 2) / 3);
  std::vector<size_t> promoted;
  for (size_t rank = 0; rank < ranking.size() && -ranking[rank].first >= min_score; ++rank) {
    const size_t index = ranking[rank].second;
    if (entries_[index].is_reference) {
      promoted.insert(promoted.begin(), index);
    } else if (rank < count) {
      promoted.push_back(index);
    }
  }
  return rung > kFullRung && promoted.size() < 2 ? std::vector<size_t>() : promoted;
}

absl::Status SuccessiveHalving::RunRound(double end_fraction) {
  // One long run may outlast its phase, since the best model comes before all else.
  constexpr double kOverrunFraction = 0.3;
  constexpr double kLastFraction = 0.92;
  limit_fraction_ = std::min(end_fraction + kOverrunFraction, kLastFraction);
  const bool is_first_round = old_count_ == 0;
  std::vector<size_t> new_indices;
  for (; old_count_ < entries_.size(); ++old_count_) {
    const double max_seconds =
        runner_.GetSecondsUntil(runner_.GetSpentFraction() + options_.max_run_fraction);
    if (old_count_ == 0 ||
        runner_.runtime().EstimateSeconds(entries_[old_count_].config) <= max_seconds)
      new_indices.push_back(old_count_);
  }
  if (is_first_round) RETURN_IF_ERROR(ChooseFirstRung(new_indices, end_fraction));
  for (int rung = first_rung_; rung < static_cast<int>(Entry::kRungCount); ++rung) {
    const bool is_required = is_first_round && options_.needs_result && rung == kFullRung;
    const size_t min_count = !is_required            ? 0
                             : options_.patience > 0 ? std::min<int64_t>(runner_.worker_count(), 2)
                                                     : 1;
    RETURN_IF_ERROR(EvaluateRung(
        rung == first_rung_ ? new_indices : ListPromotedIndices(rung), rung,
        kRungBudgetFractions.at(rung) * runner_.GetSecondsUntil(end_fraction), min_count));
    options_.on_rung_end(*this);
  }
  return absl::OkStatus();
}

// About one standard error of the difference between two similar models. Splits redraw the
// validation set from one pool, which about four of them cover.
double SuccessiveHalving::ComputeMargin(double score, size_t split_count) const {
  const double clamped = std::clamp(score, 1.0, 99.0);
  return 0.5 * std::sqrt(clamped * (100 - clamped) / options_.validation_size /
                         static_cast<double>(std::min<size_t>(split_count, 4)));
}

bool SuccessiveHalving::IsSimpler(const Entry& a, const Entry& b) const {
  if (a.config.method->augments() != b.config.method->augments())
    return b.config.method->augments();
  const RuntimeModel& runtime = runner_.runtime();
  return a.config.model->is_neural && b.config.model->is_neural &&
         2 * runtime.GetReferenceEpochSeconds(a.config) <=
             runtime.GetReferenceEpochSeconds(b.config);
}

std::vector<const SuccessiveHalving::Entry*> SuccessiveHalving::ListBestEntries(
    size_t count) const {
  std::vector<const Entry*> best;
  for (const Entry& entry : entries_) {
    if (entry.rung >= 0) best.push_back(&entry);
  }
  std::ranges::stable_sort(best, std::greater(), [](const Entry* entry) {
    return std::tuple(!entry->has_failed, std::min(entry->rung, kFullRung),
                      entry->split_scores.size(), ComputeSummary(entry->split_scores).mean,
                      entry->config.model->is_neural,
                      -entry->first_run.outcome.GetValidationLoss());
  });
  best.resize(std::min(count, best.size()));
  return best;
}

const SuccessiveHalving::Entry* SuccessiveHalving::FindBestEntry() const {
  constexpr double kMaxConcession = 1;  // in points, to a simpler candidate
  const std::vector<const Entry*> ranking = ListBestEntries(entries_.size());
  if (ranking.empty()) return nullptr;
  // How far `a` is ahead of `b` on the splits that both have, and the margin for that many.
  const auto compare = [&](const Entry& a, const Entry& b) {
    const size_t count = std::min(a.split_scores.size(), b.split_scores.size());
    const double mean = ComputeSummary(std::span(a.split_scores).first(count)).mean;
    return std::pair(mean - ComputeSummary(std::span(b.split_scores).first(count)).mean,
                     ComputeMargin(mean, count));
  };
  const Entry* best = ranking.front();
  for (const Entry* entry : ranking) {
    const auto [lead, margin] = compare(*entry, *best);
    if (!entry->has_failed && lead > 3 * margin) best = entry;
  }
  const Entry* leader = best;
  for (const Entry* entry : ranking) {
    const auto [lead, margin] = compare(*best, *entry);
    if (!entry->has_failed && std::min(entry->rung, kFullRung) >= std::min(best->rung, kFullRung) &&
        entry->split_scores.size() >= best->split_scores.size() &&
        lead <= std::min(margin, kMaxConcession) && IsSimpler(*entry, *leader))
      leader = entry;
  }
  return leader;
}

int64_t SuccessiveHalving::CountEvaluatedEntries() const {
  return std::ranges::count_if(entries_, [](const Entry& entry) { return entry.rung >= 0; });
}

}  // namespace augbench
