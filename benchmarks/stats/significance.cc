#include "benchmarks/stats/significance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "boost/math/distributions/students_t.hpp"
#include "gnn/data/jackknife.h"

namespace augbench {
namespace {

// The quantile function of Student's t distribution.
double ComputeStudentQuantile(double degrees_of_freedom, double probability) {
  return quantile(boost::math::students_t(degrees_of_freedom), probability);
}

// The two-sided p-value of the statistic `t`.
double ComputeTwoSidedPValue(double degrees_of_freedom, double t) {
  return 2 * cdf(boost::math::students_t(degrees_of_freedom), -std::abs(t));
}

// Values grouped by fold or split.
class Groups {
 public:
  explicit Groups(const Design& design) : outer_splits_(design.outer_splits) {}

  void AddValue(const std::string& split_hash, double value) {
    const auto outer = outer_splits_.find(split_hash);
    groups_[outer == outer_splits_.end() ? Key(split_hash, 0) : Key("", outer->second)].push_back(
        value);
    all_.push_back(value);
  }

  const std::vector<double>& all() const { return all_; }
  bool several() const { return groups_.size() > 1; }

  Summary SummarizeGroupMeans() const {
    std::vector<double> means;
    means.reserve(groups_.size());
    for (const auto& [key, values] : groups_) means.push_back(ComputeSummary(values).mean);
    return ComputeSummary(means);
  }

  // The mean sampling variance of a group's mean, if any group has two values.
  std::optional<double> ComputeVarianceOfMean() const {
    std::vector<double> variances;
    for (const auto& [key, values] : groups_) {
      const Summary group = ComputeSummary(values);
      if (group.n > 1) variances.push_back(group.deviation * group.deviation / group.n);
    }
    return variances.empty() ? std::nullopt : std::optional(ComputeSummary(variances).mean);
  }

 private:
  using Key = std::pair<std::string_view, int64_t>;

  const std::map<std::string, int64_t>& outer_splits_;
  std::map<Key, std::vector<double>> groups_;
  std::vector<double> all_;
};

constexpr double kLevel = 0.05;
constexpr double kPower = 0.8;
// Scores are discrete, so a few differences can be equal by chance; such a margin is not tested.
constexpr double kMinMargin = 1e-4;

struct SamplingError {
  double standard_error;
  double degrees_of_freedom;
};

// Adds the variance from units and that from examples, with Welch-Satterthwaite degrees of freedom.
SamplingError ComputeSamplingError(const Difference& difference) {
  const auto unit_freedom = static_cast<double>(difference.units - 1);
  const double unit_error =
      ComputeStandardError(difference.variance, difference.units, difference.test_ratio);
  const double example_variance = difference.example_variance.value_or(0);
  if (example_variance == 0) return {unit_error, unit_freedom};
  const double variance = unit_error * unit_error + example_variance;
  const double welch_freedom = variance * variance /
                               (std::pow(unit_error, 4) / unit_freedom +
                                example_variance * example_variance / (kJackknifeBlockCount - 1));
  // A few units that are close by chance would otherwise borrow the jackknife's degrees of freedom.
  return {std::sqrt(variance), std::min(welch_freedom, unit_freedom)};
}

void SetInterval(Difference& difference) {
  if (difference.units < 2) return;
  const auto [standard_error, degrees_of_freedom] = ComputeSamplingError(difference);
  difference.standard_error = standard_error;
  difference.margin = standard_error * ComputeStudentQuantile(degrees_of_freedom, 0.975);
}

bool HasEnoughPower(Difference difference, int64_t extra_count, double level) {
  if (HasFixedCount(difference.unit)) {
    const double seeds = static_cast<double>(difference.pairs) / difference.units;
    difference.variance -= difference.seed_variance * extra_count / (seeds + extra_count);
  } else {
    difference.units += extra_count;
  }
  const auto [standard_error, degrees_of_freedom] = ComputeSamplingError(difference);
  return std::abs(difference.mean) >
         standard_error * (ComputeStudentQuantile(degrees_of_freedom, 1 - level / 2) +
                           ComputeStudentQuantile(degrees_of_freedom, kPower));
}

std::optional<int64_t> ComputeExtraRepeats(const Difference& difference, double level) {
  const auto counts = std::views::iota(int64_t{1}, kMaxExtraRepeats + 1);
  const auto enough = std::ranges::partition_point(
      counts, [&](int64_t extra_count) { return !HasEnoughPower(difference, extra_count, level); });
  return enough == counts.end() ? std::nullopt : std::optional(*enough);
}

}  // namespace

Summary ComputeSummary(const Scores& scores, const Design& design) {
  Groups groups(design);
  for (const auto& [run, score] : scores) groups.AddValue(run.first, score);
  return design.test_ratio > 0 && groups.several() ? groups.SummarizeGroupMeans()
                                                   : ComputeSummary(groups.all());
}

std::optional<Difference> ComputePairedDifference(const Scores& scores, const Scores& reference,
                                                  const Design& design) {
  Groups groups(design);
  for (const auto& [run, score] : scores) {
    const auto partner = reference.find(run);
    if (partner != reference.end()) groups.AddValue(run.first, score - partner->second);
  }
  if (groups.all().empty()) return std::nullopt;

  const Summary summary =
      groups.several() ? groups.SummarizeGroupMeans() : ComputeSummary(groups.all());
  Difference difference = {.units = summary.n,
                           .pairs = std::ssize(groups.all()),
                           .mean = summary.mean,
                           .variance = summary.deviation * summary.deviation};
  difference.seed_variance =
      std::fmin(groups.ComputeVarianceOfMean().value_or(difference.variance), difference.variance);
  if (groups.several()) {
    difference.unit = design.unit;
    difference.test_ratio = design.test_ratio;
  }
  SetInterval(difference);
  return difference;
}

void AddExampleVariance(const JackknifeScores& scores, const JackknifeScores& reference,
                        Difference& difference) {
  if (difference.test_ratio > 0) return;
  std::vector<float> sums(kJackknifeBlockCount);
  double variance_sum = 0;
  double pair_count = 0;
  for (const auto& [run, blocks] : scores) {
    const auto partner = reference.find(run);
    if (partner == reference.end()) continue;
    std::vector<float> differences(kJackknifeBlockCount);
    std::ranges::transform(blocks, partner->second, differences.begin(), std::minus());
    std::ranges::transform(sums, differences, sums.begin(), std::plus());
    variance_sum += ComputeJackknifeVariance(differences);
    ++pair_count;
  }
  if (pair_count < 2) return;
  // What two pairs have in common is what the spread of the pairs cannot show.
  const double mean_covariance =
      (ComputeJackknifeVariance(sums) - variance_sum) / (pair_count * (pair_count - 1));
  // If an example also trains the models of other splits, its effect on the variance is up to twice
  // what the jackknife sees in the test sets. An effect of training alone, such as the majority
  // class changing sides, can escape it altogether, so splits are taken to be correlated at least
  // this much.
  constexpr double kMinSplitCorrelation = 0.1;
  const bool shares_test_set =
      difference.unit == SamplingUnit::kSeed || difference.unit == SamplingUnit::kRerun;
  difference.example_variance =
      shares_test_set ? std::max(mean_covariance, 0.0)
                      : std::max(2 * mean_covariance, kMinSplitCorrelation * difference.variance);
  SetInterval(difference);
}

ScoreInterval ComputeScoreInterval(double score, std::span<const float> jackknife_scores,
                                   int64_t example_count) {
  const double p = score / 100;
  const double variance =
      jackknife_scores.empty() ? 0 : ComputeJackknifeVariance(jackknife_scores) / 1e4;
  // The jackknife's estimate is noisy, so it may only widen the interval.
  auto n = static_cast<double>(example_count);
  if (variance > 0 && p > 0 && p < 1) n = std::min(n, p * (1 - p) / variance);
  const double t = ComputeStudentQuantile(kJackknifeBlockCount - 1, 0.975);
  const double center = (p + t * t / (2 * n)) / (1 + t * t / n);
  const double margin = t * std::sqrt(p * (1 - p) / n + t * t / (4 * n * n)) / (1 + t * t / n);
  return {score, std::clamp(100 * (center - margin), 0.0, score),
          std::clamp(100 * (center + margin), score, 100.0)};
}

double ComputeStandardError(double variance, int64_t units, double test_ratio) {
  return std::sqrt(variance * (1 / static_cast<double>(units) + test_ratio));
}

std::string FormatSampleSize(const Difference& difference) {
  if (difference.units == 1) return "1 seed on this split";
  constexpr std::array kWords = {" seeds on this split", " reruns on this test set", " splits",
                                 " folds", " splits"};
  return absl::StrCat(difference.units, kWords.at(static_cast<size_t>(difference.unit)),
                      difference.test_ratio > 0 ? ", corrected t" : "",
                      difference.example_variance ? ", jackknife" : "");
}

std::vector<SignificanceResult> RunSignificanceTests(std::span<const Difference> differences) {
  std::vector<size_t> tested;
  std::vector<double> p_values;
  for (size_t i = 0; i < differences.size(); ++i) {
    const Difference& difference = differences[i];
    if (difference.margin.value_or(0) < kMinMargin) continue;
    tested.push_back(i);
    p_values.push_back(ComputeTwoSidedPValue(ComputeSamplingError(difference).degrees_of_freedom,
                                             difference.mean / *difference.standard_error));
  }
  p_values = ApplyHolmCorrection(p_values);
  const auto nonsignificant_count =
      std::ranges::count_if(p_values, [](double p) { return p >= kLevel; });

  std::vector<SignificanceResult> test_results(differences.size());
  for (size_t i = 0; i < tested.size(); ++i) {
    const Difference& difference = differences[tested[i]];
    test_results[tested[i]] =
        p_values[i] < kLevel
            ? SignificanceResult{difference.mean > 0 ? Verdict::kHelps : Verdict::kHurts,
                                 p_values[i]}
            : SignificanceResult{Verdict::kNoEvidence, p_values[i],
                                 ComputeExtraRepeats(difference, kLevel / nonsignificant_count)};
  }
  return test_results;
}

std::vector<double> ApplyHolmCorrection(std::span<const double> p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return p_values[i]; });
  std::vector<double> corrected(order.size());
  double highest = 0;
  for (size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, p_values[order[rank]] * (order.size() - rank));
    corrected[order[rank]] = std::min(highest, 1.0);
  }
  return corrected;
}

Interval PoolDifferences(const DifferencesByDataset& groups) {
  double count = 0;
  double sum = 0;
  double variance = 0;
  double variance_of_variance = 0;
  for (const auto& [data, group] : groups) {
    double error = 0;
    for (const Difference& difference : group) {
      ++count;
      sum += difference.mean;
      error += difference.standard_error.value();
    }
    variance += error * error;
    variance_of_variance +=
        std::pow(error, 4) / (std::ranges::min(group, {}, &Difference::units).units - 1);
  }
  if (variance == 0) return {.mean = sum / count};
  const double freedom = variance * variance / variance_of_variance;
  return {sum / count, ComputeStudentQuantile(freedom, 0.975) * std::sqrt(variance) / count};
}

std::vector<double> ComputeMeanRanks(std::span<const std::vector<double>> scores) {
  constexpr double kRounding = 1e-9;  // equal means may have been summed in different orders
  std::vector<double> means;
  for (const std::vector<double>& method_scores : scores) {
    // The tie with itself adds the remaining 0.5.
    std::vector<double> ranks(method_scores.size(), 0.5);
    for (const std::vector<double>& other : scores) {
      for (size_t dataset = 0; dataset < method_scores.size(); ++dataset) {
        const double lead = other[dataset] - method_scores[dataset];
        if (lead > -kRounding) ranks[dataset] += lead > kRounding ? 1 : 0.5;
      }
    }
    means.push_back(ComputeSummary(ranks).mean);
  }
  return means;
}

}  // namespace augbench
