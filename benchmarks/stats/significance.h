// Summary statistics, paired differences and significance tests.

#ifndef BENCHMARKS_STATS_SIGNIFICANCE_H_
#define BENCHMARKS_STATS_SIGNIFICANCE_H_

#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace augbench {

struct Summary {
  int64_t n = 0;
  double mean = 0;
  double deviation = 0;  // sample deviation, over n - 1; 0 for a single value
};

inline Summary ComputeSummary(std::span<const double> values) {
  if (values.empty()) return {};
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {
      .n = std::ssize(values), .mean = mean, .deviation = n > 1 ? std::sqrt(squares / (n - 1)) : 0};
}

// Test scores keyed by split hash and seed. Two runs with the same key form a pair.
using Scores = std::map<std::pair<std::string, int64_t>, double>;

// The unit of observation of a significance test.
enum class SamplingUnit : uint8_t {
  kSeed,   // all pairs share one split, so the claim is about that split
  kRerun,  // the splits share one test set, so the claim is about that set
  kSplit,  // pairs are averaged within each split, and the claim is about the data
  // Like kSplit, but the number of splits is fixed.
  kFold,
  kGivenSplit,
};

inline bool HasFixedCount(SamplingUnit unit) {
  return unit == SamplingUnit::kFold || unit == SamplingUnit::kGivenSplit;
}

// The dependence structure between the splits of a set of runs.
struct Design {
  SamplingUnit unit = SamplingUnit::kSplit;  // if there are several
  // For a set of graphs, the test set size divided by the number of other examples. Otherwise 0.
  double test_ratio = 0;
  // If seeds resample the validation set within a fold or split: the fold or split of each hash.
  std::map<std::string, int64_t> outer_splits;
};

// Over the runs or, for several folds or splits of a set of graphs, over the mean of each.
Summary ComputeSummary(const Scores& scores, const Design& design = {});

struct Difference {
  SamplingUnit unit = SamplingUnit::kSeed;
  int64_t units = 0;
  int64_t pairs = 0;
  double mean = 0;
  double variance = 0;  // of the units
  // The component of `variance` due to seeds within a unit. With one seed per unit it is not
  // identifiable, and is set to `variance`.
  double seed_variance = 0;
  double test_ratio = 0;
  // The variance of `mean` from the sample of examples, which more repeats do not reduce. Empty if
  // it is unknown, or if `test_ratio` accounts for it.
  std::optional<double> example_variance;
  // The next two fields require at least two units.
  std::optional<double> standard_error;
  std::optional<double> margin;  // half the width of Student's 95% interval
};

// Returns `scores` minus `reference` over their common runs, or nullopt if there are none.
std::optional<Difference> ComputePairedDifference(const Scores& scores, const Scores& reference,
                                                  const Design& design = {});

// Jackknife scores of the test set, keyed like Scores. See gnn/data/jackknife.h.
using JackknifeScores = std::map<std::pair<std::string, int64_t>, std::vector<float>>;

// Widens the interval by the sampling error of the examples, as estimated from the runs that both
// `scores` and `reference` have. The claim is then about new examples like the tested ones.
void AddExampleVariance(const JackknifeScores& scores, const JackknifeScores& reference,
                        Difference& difference);

// A score with its 95% interval, in percent.
struct ScoreInterval {
  double score = 0;
  double low = 0;
  double high = 0;

  bool operator==(const ScoreInterval&) const = default;
};

// Returns Wilson's 95% interval, within [0, 100]. Its sample size is `example_count`, or the size
// that the jackknife variance implies if that is smaller.
ScoreInterval ComputeScoreInterval(double score, std::span<const float> jackknife_scores,
                                   int64_t example_count);

// The standard error of a mean over units. Units of a set of graphs share most of their training
// data, for which the test ratio corrects (Nadeau and Bengio, "Inference for the Generalization
// Error", 2003).
double ComputeStandardError(double variance, int64_t units, double test_ratio);

// For example, "10 seeds on this split" or "5 splits".
std::string FormatSampleSize(const Difference& difference);

enum class Verdict : uint8_t {
  kNone,  // no confidence interval exists
  kNoEvidence,
  kHelps,
  kHurts,
};

inline constexpr int64_t kMaxExtraRepeats = 1000;

struct SignificanceResult {
  Verdict verdict = Verdict::kNone;
  double p = 1;  // two-sided, after Holm's correction
  // For kNoEvidence: the additional units, or seeds per fold, that give 80% power at the measured
  // effect and variance. Empty if that exceeds kMaxExtraRepeats.
  std::optional<int64_t> extra_repeats;
};

// Runs a paired t-test on each difference, with Holm's correction for a family-wise error rate of
// 5%. Differences without an interval are excluded from the family.
std::vector<SignificanceResult> RunSignificanceTests(std::span<const Difference> differences);

// Holm's step-down correction of p-values, in their order.
std::vector<double> ApplyHolmCorrection(std::span<const double> p_values);

struct Interval {
  double low() const { return mean - margin; }
  double high() const { return mean + margin; }

  double mean = 0;
  double margin = 0;
};

using DifferencesByDataset = std::map<std::string, std::vector<Difference>>;

// Returns the mean of the differences with its 95% interval. Differences within a dataset are
// treated as perfectly correlated, which is conservative, and datasets as independent, with
// Welch-Satterthwaite degrees of freedom.
//
// Requires at least one group, no empty group, and a standard error on each difference.
Interval PoolDifferences(const DifferencesByDataset& groups);

// Given each method's score on each dataset, returns its mean rank. The highest score has rank 1,
// and ties get their average rank.
std::vector<double> ComputeMeanRanks(std::span<const std::vector<double>> scores);

}  // namespace augbench

#endif  // BENCHMARKS_STATS_SIGNIFICANCE_H_
