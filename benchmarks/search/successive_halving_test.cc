#include "benchmarks/search/successive_halving.h"

#include <functional>
#include <memory>
#include <vector>

#include "benchmarks/grid/test_registry.h"
#include "benchmarks/runner/test_runner.h"
#include "benchmarks/search/predictions.h"
#include "benchmarks/stats/cell_results.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

// The score is a function of the learning rate, the maximum epochs and the seed.
using ScoreFunction = std::function<double(double lr, int64_t epochs, int64_t seed)>;

class SuccessiveHalvingTest : public RunnerTest {
 protected:
  static ExperimentConfig MakeCandidate(double lr, const std::string& method = "vanilla") {
    ExperimentConfig config = ResolveStoredConfig("gcn", method, {{"lr", lr}, {"epochs", 1000}},
                                                  TaskKind::kNodes, GetTestRegistry())
                                  .value();
    config.dataset = "synthetic";
    config.split = {SplitRule::Kind::kHoldout};
    config.metric = Metric::kAccuracy;
    return config;
  }

  // The first candidate is a reference. `budget_epochs` is the budget, in epochs of a candidate.
  ExperimentConfig FindBestCandidate(const std::vector<ExperimentConfig>& candidates,
                                     double budget_epochs, const ScoreFunction& score) {
    std::vector<std::unique_ptr<Trainer>> trainers;
    trainers.push_back(std::make_unique<FakeTrainer>([&](const TrainingRequest& request) {
      const int64_t epochs = GetMaxEpochs(request.settings);
      trained_epochs += epochs;
      const double validation = score(GetDouble(request.settings, "lr"), epochs, request.seed);
      return TrainResult{.validation = validation, .test = 100 - validation, .epochs = epochs};
    }));
    const DataSize size = {100, 400, 1000, 10, 3};
    TrialRunner runner(
        {.plan = {.dataset_cache = std::make_shared<DatasetCache>(
                      [](const std::string& /*name*/) { return GenerateDataset({.nodes = 100}); })},
         .size = size,
         .reference_seconds =
             budget_epochs * RuntimeModel(size, false).GetReferenceEpochSeconds(candidates[0])},
        trainers, store);
    SuccessiveHalving halving(runner, {.patience = 100, .validation_size = validation_size});
    for (const ExperimentConfig& candidate : candidates)
      halving.AddCandidate(candidate, &candidate == candidates.data());
    EXPECT_EQ(halving.RunRound(1), absl::OkStatus());
    return halving.FindBestEntry()->config;
  }

  double validation_size = 400;
  int64_t trained_epochs = 0;
};

TEST_F(SuccessiveHalvingTest, StopsPoorCandidatesEarlyAndTrainsTheBestInFull) {
  std::vector<ExperimentConfig> candidates;
  for (int index = 1; index <= 18; ++index) candidates.push_back(MakeCandidate(index / 100.0));
  const ExperimentConfig best =
      FindBestCandidate(candidates, 6000, [](double lr, int64_t epochs, int64_t /*seed*/) {
        return 80 - 500 * std::abs(lr - 0.12) + static_cast<double>(epochs) / 100;
      });
  EXPECT_EQ(best.model_settings, MakeCandidate(0.12).model_settings);
  EXPECT_LE(trained_epochs, 6000);  // a third of training all in full
}

TEST_F(SuccessiveHalvingTest, AdditionalSplitsCorrectAnOutlierFirstScore) {
  const ExperimentConfig best =
      FindBestCandidate({MakeCandidate(0.1), MakeCandidate(0.2), MakeCandidate(0.3)}, 1e6,
                        [](double lr, int64_t /*epochs*/, int64_t seed) {
                          return lr == 0.2 ? (seed == 0 ? 82 : 78) : lr == 0.3 ? 81 : 70;
                        });
  EXPECT_EQ(GetDouble(best.model_settings, "lr"), 0.3);
}

TEST_F(SuccessiveHalvingTest, ConfirmsEvenALargeLeadOnASmallValidationSet) {
  validation_size = 22;
  const ExperimentConfig best = FindBestCandidate({MakeCandidate(0.1), MakeCandidate(0.2)}, 1e6,
                                                  [](double lr, int64_t /*epochs*/, int64_t seed) {
                                                    return lr == 0.2 ? 80 : seed == 0 ? 96 : 50;
                                                  });
  EXPECT_EQ(GetDouble(best.model_settings, "lr"), 0.2);
}

TEST_F(SuccessiveHalvingTest, KeepsVanillaUnlessAMethodClearlyBeatsIt) {
  const auto find_method = [&](double gain) {
    const double method_lr = gain / 10;
    return FindBestCandidate({MakeCandidate(0.01), MakeCandidate(method_lr, "dropedge")}, 1e6,
                             [&](double lr, int64_t /*epochs*/, int64_t /*seed*/) {
                               return lr == method_lr ? 80 + gain : 80;
                             })
        .method->description.name;
  };
  EXPECT_EQ(find_method(0.3), "vanilla");
  EXPECT_EQ(find_method(0.8), "dropedge");
}

}  // namespace

}  // namespace augbench
