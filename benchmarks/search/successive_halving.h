#ifndef BENCHMARKS_SEARCH_SUCCESSIVE_HALVING_H_
#define BENCHMARKS_SEARCH_SUCCESSIVE_HALVING_H_

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "benchmarks/search/trial_runner.h"

namespace augbench {

// Finds the best of a growing set of candidates on validation data (Jamieson and Talwalkar, 2016).
//
// Each rung gives the best third of the previous one more evidence: a short run, a longer run, a
// run until early stopping, and then such runs on three and on eight splits. All splits are those
// of `holdout`, so the test set takes no part. Rungs that the budget makes needless are skipped.
class SuccessiveHalving {
 public:
  struct Options {
    int64_t patience = 100;  // sets the length of the short runs; 0 for none
    int64_t max_split_count = 8;
    double validation_size = 1;   // in examples, for the sampling error of a score
    double max_run_fraction = 1;  // of the budget, that a candidate's full run may take
    bool needs_result = true;     // if so, the first runs are made whatever the budget
    std::function<void(const SuccessiveHalving&)> on_rung_end = [](const SuccessiveHalving&) {};
  };

  struct Entry {
    static constexpr size_t kRungCount = 5;

    ExperimentConfig config;  // as last run, with the maximum epochs of that run
    int64_t max_epochs = 0;
    bool is_reference = false;  // confirmed beside the leaders for as long as it is close to them
    bool has_failed = false;
    int rung = -1;                                              // the highest that it completed
    std::array<std::optional<double>, kRungCount> rung_scores;  // mean validation scores
    std::vector<double> split_scores;                           // at that rung
    RunRecord first_run;                                        // at that rung, on split 0
  };

  SuccessiveHalving(TrialRunner& runner, const Options& options)
      : runner_(runner), options_(options) {}

  // Adds a candidate to the next round. Returns false if it is a duplicate or does not fit in
  // memory.
  bool AddCandidate(const ExperimentConfig& config, bool is_reference = false);

  // Evaluates the new candidates in order, and promotes, within `end_fraction` of the budget.
  absl::Status RunRound(double end_fraction);

  // The best candidate, or a simpler one that it does not clearly beat. Null if none has a score.
  const Entry* FindBestEntry() const;

  // Returns up to `count` candidates with a score, by descending rung and score.
  std::vector<const Entry*> ListBestEntries(size_t count) const;

  int64_t CountEvaluatedEntries() const;

  // The cause of the first failure, if there was one.
  const std::string& first_error() const { return first_error_; }

 private:
  std::vector<ExperimentConfig> ListTrials(const Entry& entry, int rung) const;
  double EstimateSeconds(std::span<const ExperimentConfig> trials) const;
  absl::Status EvaluateRung(std::span<const size_t> indices, int rung, double seconds,
                            size_t min_count);
  absl::Status ChooseFirstRung(std::span<const size_t> indices, double end_fraction);
  std::vector<size_t> ListPromotedIndices(int rung) const;
  double ComputeMargin(double score, size_t split_count) const;
  bool IsSimpler(const Entry& a, const Entry& b) const;

  TrialRunner& runner_;
  Options options_;
  std::vector<Entry> entries_;
  std::set<std::string> candidate_keys_;
  size_t old_count_ = 0;  // of entries that earlier rounds had
  int first_rung_ = 0;
  double limit_fraction_ = 1;  // of the budget, by which any run of this round must end
  std::string first_error_;
};

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_SUCCESSIVE_HALVING_H_
