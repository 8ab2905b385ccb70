#include "benchmarks/stats/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gnn/base/random.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

// Expected figures are from scipy.stats: sem, and ttest_rel(a, b).confidence_interval().
constexpr double kClose = 1e-9;

Scores MakeScoresBySplit(const std::map<std::string, std::vector<double>>& by_split) {
  Scores scores;
  for (const auto& [split, values] : by_split) {
    int64_t seed = 0;
    for (const double value : values) scores[{split, seed++}] = value;
  }
  return scores;
}

TEST(ComputeSummary, GivesTheSampleDeviation) {
  const Summary summary =
      ComputeSummary(MakeScoresBySplit({{"s", {82.1, 83.0, 81.7, 82.9, 82.4}}}));
  EXPECT_EQ(summary.n, 5);
  EXPECT_NEAR(summary.mean, 82.42, kClose);
  EXPECT_NEAR(summary.deviation, 0.5449770637375496, kClose);
}

TEST(ComputePairedDifference, PairsBySeedOnOneSplit) {
  const Difference difference =
      ComputePairedDifference(
          MakeScoresBySplit({{"s", {82.1, 83.0, 81.7, 82.9, 82.4, 0}}}),
          MakeScoresBySplit({{"s", {81.5, 81.9, 81.8, 81.2, 82.0}}, {"t", {0}}}))
          .value_or(Difference());
  EXPECT_EQ(FormatSampleSize(difference), "5 seeds on this split");
  EXPECT_NEAR(difference.mean, 0.74, kClose);
  EXPECT_NEAR(difference.standard_error.value_or(0), 0.30757112998459313, kClose);
  EXPECT_NEAR(difference.mean + difference.margin.value_or(0), 1.5939543583458784, kClose);
}

TEST(ComputePairedDifference, AveragesWithinEachOfSeveralSplits) {
  const Difference difference =
      ComputePairedDifference(
          MakeScoresBySplit({{"a", {71, 73}}, {"b", {80, 81, 85}}, {"c", {64}}}),
          MakeScoresBySplit({{"a", {70, 70.5}}, {"b", {80.5, 79, 81}}, {"c", {63.5}}}))
          .value_or(Difference());
  EXPECT_EQ(FormatSampleSize(difference), "3 splits");
  EXPECT_NEAR(difference.mean, 1.3611111111111096, kClose);
  EXPECT_NEAR(difference.mean - difference.margin.value_or(0), -0.4943092398325175, kClose);
}

TEST(ComputePairedDifference, CorrectsForTheOverlapOfFolds) {
  // Each of two seeds has its own validation set, and so its own hash, within each of four folds.
  Design design = {.unit = SamplingUnit::kFold, .test_ratio = 1.0 / 3};
  const auto on_folds = [&](const std::vector<double>& values) {
    Scores scores;
    for (int64_t i = 0; i < std::ssize(values); ++i) {
      scores[{std::to_string(i), i % 2}] = values[i];
      design.outer_splits[std::to_string(i)] = i / 2;
    }
    return scores;
  };
  const Scores method = on_folds({75, 77, 70, 71, 80, 78, 72, 75});
  const Difference difference =
      ComputePairedDifference(method, on_folds({74, 74, 70, 69, 77, 78, 73, 73}), design)
          .value_or(Difference());
  EXPECT_EQ(FormatSampleSize(difference), "4 folds, corrected t");
  EXPECT_NEAR(difference.mean, 1.25, kClose);
  EXPECT_NEAR(difference.margin.value_or(0), 1.568967187290751, kClose);
  EXPECT_NEAR(ComputeSummary(method, design).deviation, 3.6170890690351176, kClose);
}

TEST(ComputePairedDifference, NeedsAPairForAMeanAndTwoForAnInterval) {
  const Scores one = MakeScoresBySplit({{"s", {80}}});
  EXPECT_FALSE(ComputePairedDifference(one, MakeScoresBySplit({{"t", {80}}})));
  const Difference difference =
      ComputePairedDifference(one, MakeScoresBySplit({{"s", {79}}})).value_or(Difference());
  EXPECT_EQ(difference.mean, 1);
  EXPECT_FALSE(difference.margin);
}

using ::testing::DoubleNear;
using ::testing::Pointwise;

// Each group of `per_split` consecutive values belongs to one split.
Difference ComputeDifferenceFromZero(const std::vector<double>& values, const Design& design = {},
                                     int per_split = 1) {
  Scores scores;
  Scores zeros;
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    scores[{std::to_string(i / per_split), i}] = values[i];
    zeros[{std::to_string(i / per_split), i}] = 0;
  }
  return ComputePairedDifference(scores, zeros, design).value_or(Difference());
}

TEST(ApplyHolmCorrection, StepsDownAndNeverReorders) {
  EXPECT_THAT(ApplyHolmCorrection(std::vector{0.04, 0.01, 0.03, 0.005, 0.6, 0.7}),
              Pointwise(DoubleNear(1e-12), {0.12, 0.05, 0.12, 0.03, 1.0, 1.0}));
}

// The p-values are from scipy.stats.ttest_1samp, and the repeats from the power by scipy.stats.nct.
TEST(RunSignificanceTests, MatchesSciPy) {
  const std::vector<SignificanceResult> test_results = RunSignificanceTests(
      std::vector{ComputeDifferenceFromZero({0.6, 1.1, -0.1, 1.7, 0.4}),
                  ComputeDifferenceFromZero({-2, -2.5, -1.4, -3, -2.2}),
                  ComputeDifferenceFromZero({1, 0.3, 0.9, 1.5, 0.2}),
                  ComputeDifferenceFromZero({1, 1, 1}), ComputeDifferenceFromZero({9})});
  EXPECT_NEAR(test_results[0].p, 0.07387842759204977, 1e-12);
  EXPECT_NEAR(test_results[1].p, 3 * 0.0011158822642661844, 1e-12);
  EXPECT_NEAR(test_results[2].p, 2 * 0.031208492217708612, 1e-12);
  EXPECT_EQ(test_results[1].verdict, Verdict::kHurts);
  EXPECT_EQ(test_results[2].verdict, Verdict::kNoEvidence);
  EXPECT_EQ(test_results[3].verdict, Verdict::kNone);
  EXPECT_EQ(test_results[4].verdict, Verdict::kNone);
  EXPECT_EQ(test_results[0].extra_repeats, 6);
  EXPECT_EQ(test_results[2].extra_repeats, 3);
}

TEST(RunSignificanceTests, ReportsUnreachablePower) {
  const auto extra_count = [](const Difference& difference) {
    return RunSignificanceTests({&difference, 1})[0].extra_repeats;
  };
  const Design folds = {.unit = SamplingUnit::kFold, .test_ratio = 0.5};
  EXPECT_FALSE(extra_count(ComputeDifferenceFromZero({1, -1, 0.01})));
  EXPECT_TRUE(extra_count(ComputeDifferenceFromZero({3, -1, 1})));
  EXPECT_FALSE(extra_count(ComputeDifferenceFromZero({3, -1, 1}, {.test_ratio = 0.5})));
  // The fold means are the same, but only in the first is their variance due to seeds.
  EXPECT_TRUE(extra_count(ComputeDifferenceFromZero({0, 6, -4, 2, -2, 4}, folds, 2)));
  EXPECT_FALSE(extra_count(ComputeDifferenceFromZero({3, 3, -1, -1, 1, 1}, folds, 2)));
}

// Tests three methods on 10 repeats against one vanilla, and returns the fraction of such reports
// in which `claim` holds. Differences have a deviation of 1, and the first method's a mean of
// `effect`. `shared` is the correlation between the repeats, as overlapping training sets cause.
double SimulateClaimRate(double effect, double shared, const Design& design,
                         bool (*claim)(const std::vector<SignificanceResult>&)) {
  constexpr int kReports = 2000;
  RandomStream random{RandomKey(1)};
  const auto draw = [&] {
    const double common = std::sqrt(shared / 2) * random.SampleNormal();
    std::vector<double> scores(10);
    for (double& score : scores)
      score = common + std::sqrt((1 - shared) / 2) * random.SampleNormal();
    return scores;
  };
  int claims = 0;
  for (int report = 0; report < kReports; ++report) {
    const std::vector<double> vanilla = draw();
    std::vector<Difference> differences;
    for (const double gain : {effect, 0.0, 0.0}) {
      std::vector<double> scores = draw();
      for (size_t i = 0; i < scores.size(); ++i) scores[i] += gain - vanilla[i];
      differences.push_back(ComputeDifferenceFromZero(scores, design));
    }
    claims += claim(RunSignificanceTests(differences)) ? 1 : 0;
  }
  return static_cast<double>(claims) / kReports;
}

bool HasSignificantResult(const std::vector<SignificanceResult>& test_results) {
  return std::ranges::count(test_results, Verdict::kNoEvidence, &SignificanceResult::verdict) <
         std::ssize(test_results);
}

TEST(RunSignificanceTests, ControlsTheFalsePositiveRate) {
  EXPECT_LE(SimulateClaimRate(0, 0, {}, HasSignificantResult), 0.055);
}

TEST(RunSignificanceTests, NeedsTheCorrectionForThatOnFolds) {
  EXPECT_GE(SimulateClaimRate(0, 0.1, {}, HasSignificantResult), 0.15);
  EXPECT_LE(SimulateClaimRate(0, 0.1, {.unit = SamplingUnit::kFold, .test_ratio = 1.0 / 9},
                              HasSignificantResult),
            0.055);
}

TEST(RunSignificanceTests, MostlyFindsAnEffectOfOneAndAHalfDeviations) {
  const auto first_helps = [](const std::vector<SignificanceResult>& test_results) {
    return test_results[0].verdict == Verdict::kHelps;
  };
  EXPECT_GE(SimulateClaimRate(1.5, 0, {}, first_helps), 0.8);
}

Difference MakeSixUnitDifference(double mean) {
  return {.units = 6, .mean = mean, .standard_error = 1};
}

// Student's t is 2.571 for 5 degrees of freedom, and 2.228 for 10.
TEST(PoolDifferences, GainsNothingFromCellsOfOneDataset) {
  const Interval pooled = PoolDifferences(
      {{"cora", {MakeSixUnitDifference(1), MakeSixUnitDifference(2), MakeSixUnitDifference(6)}}});
  EXPECT_DOUBLE_EQ(pooled.mean, 3);
  EXPECT_NEAR(pooled.margin, 2.571, 1e-3);
}

TEST(PoolDifferences, NarrowsWithASecondDataset) {
  const Interval pooled = PoolDifferences(
      {{"cora", {MakeSixUnitDifference(1)}}, {"pubmed", {MakeSixUnitDifference(2)}}});
  EXPECT_DOUBLE_EQ(pooled.mean, 1.5);
  EXPECT_NEAR(pooled.margin, 2.228 / 1.4142, 1e-3);
}

TEST(PoolDifferences, HasZeroWidthAtZeroVariance) {
  EXPECT_EQ(
      PoolDifferences({{"cora", {Difference{.units = 3, .mean = 1, .standard_error = 0}}}}).margin,
      0);
}

TEST(ComputeMeanRanks, MatchSciPysRankdata) {
  const std::vector<std::vector<double>> scores = {{81, 70}, {83, 70}, {82, 0.1 + 0.2}, {83, 0.3}};
  EXPECT_EQ(ComputeMeanRanks(scores), (std::vector{2.75, 1.5, 3.25, 2.5}));
}

// Simulates one test set of 200 examples, each of which favors a method by a fixed amount with mean
// `effect`, and returns the verdict over 50 seeds that add noise of their own.
Verdict SimulateFixedTestSet(uint64_t test_set, double effect, bool counts_examples) {
  constexpr int kBlockCount = 20;
  constexpr double kBlockDeviation = 3;  // of the mean of a block's 10 examples
  RandomStream random((RandomKey(test_set)));
  std::vector<double> block_effects(kBlockCount);
  for (double& block_effect : block_effects)
    block_effect = effect + kBlockDeviation * random.SampleNormal();
  Scores scores;
  Scores reference;
  JackknifeScores jackknife_scores;
  JackknifeScores jackknife_reference;
  for (int64_t seed = 0; seed < 50; ++seed) {
    std::vector<double> blocks = block_effects;
    for (double& block : blocks) block += kBlockDeviation * random.SampleNormal();
    const double mean = ComputeSummary(blocks).mean;
    scores[{"s", seed}] = mean;
    reference[{"s", seed}] = 0;
    for (const double block : blocks)
      jackknife_scores[{"s", seed}].push_back(
          static_cast<float>((kBlockCount * mean - block) / (kBlockCount - 1)));
    jackknife_reference[{"s", seed}].resize(kBlockCount);
  }
  Difference difference = ComputePairedDifference(scores, reference).value_or(Difference());
  if (counts_examples) AddExampleVariance(jackknife_scores, jackknife_reference, difference);
  return RunSignificanceTests({&difference, 1}).front().verdict;
}

TEST(AddExampleVariance, ManySeedsDoNotMakeTestSetNoiseSignificant) {
  const auto count_verdicts = [](double effect, bool counts_examples) {
    int count = 0;
    for (uint64_t test_set = 0; test_set < 200; ++test_set)
      count +=
          SimulateFixedTestSet(test_set, effect, counts_examples) != Verdict::kNoEvidence ? 1 : 0;
    return count;
  };
  EXPECT_GT(count_verdicts(0, false), 120);
  EXPECT_LE(count_verdicts(0, true), 16);
  EXPECT_GT(count_verdicts(2.5, true), 170);
}

// Half of the labels are of each class, so the training set's majority is the test set's minority.
// Predicting it scores below chance on this sample, but not on new examples.
TEST(AddExampleVariance, ManySplitsDoNotMakeTheMajorityClassWorseThanChance) {
  constexpr int kExampleCount = 160;
  constexpr int kTrainingCount = 96;
  constexpr int kTestCount = 32;
  constexpr int kBlockCount = 20;
  Scores scores;
  Scores chance;
  JackknifeScores jackknife_scores;
  JackknifeScores jackknife_chance;
  std::vector<int> examples(std::from_range, std::views::iota(0, kExampleCount));
  const auto get_label = [](int example) { return example / kBlockCount % 2; };
  for (int split = 0; split < 200; ++split) {
    RandomStream(RandomKey(split)).Shuffle(examples);
    const int majority =
        2 * std::ranges::count(std::span(examples).first(kTrainingCount), 1, get_label) >
                kTrainingCount
            ? 1
            : 0;
    const auto score_without_block = [&](int block) {
      std::vector<double> hits;
      for (const int example : std::span(examples).last(kTestCount)) {
        if (example % kBlockCount != block)
          hits.push_back(get_label(example) == majority ? 100 : 0);
      }
      return ComputeSummary(hits).mean;
    };
    const Scores::key_type key = {std::to_string(split), 0};
    scores[key] = score_without_block(-1);
    chance[key] = 50;
    for (int block = 0; block < kBlockCount; ++block)
      jackknife_scores[key].push_back(static_cast<float>(score_without_block(block)));
    jackknife_chance[key].assign(kBlockCount, 50);
  }
  Difference difference = ComputePairedDifference(scores, chance).value_or(Difference());
  EXPECT_EQ(RunSignificanceTests({&difference, 1}).front().verdict, Verdict::kHurts);
  AddExampleVariance(jackknife_scores, jackknife_chance, difference);
  EXPECT_EQ(RunSignificanceTests({&difference, 1}).front().verdict, Verdict::kNoEvidence);
}

TEST(RunSignificanceTests, TwoCloseObservationsHaveOneDegreeOfFreedom) {
  const Difference difference = {.units = 2,
                                 .pairs = 2,
                                 .mean = 1,
                                 .variance = 0,
                                 .example_variance = 0.04,
                                 .standard_error = 0.2,
                                 .margin = 1};
  // Student's distribution with one degree of freedom is Cauchy's.
  EXPECT_NEAR(RunSignificanceTests({&difference, 1}).front().p,
              1 - 2 * std::atan(5.0) / std::numbers::pi, 1e-12);
}

TEST(ComputeScoreInterval, IsWilsonsInterval) {
  // By hand, with t = 2.093: 100 n / (n + t^2) for a perfect score.
  EXPECT_NEAR(ComputeScoreInterval(100, {}, 40).low, 90.129, 1e-3);
  const ScoreInterval interval = ComputeScoreInterval(50, {}, 100);
  EXPECT_NEAR(interval.low, 39.757, 1e-3);
  EXPECT_NEAR(interval.high, 60.243, 1e-3);
}

}  // namespace

}  // namespace augbench
