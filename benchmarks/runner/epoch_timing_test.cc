#include "benchmarks/runner/epoch_timing.h"

#include "benchmarks/runner/test_runner.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

// A run takes 7 s to start, 30 s more the first time, and 1 ms per epoch and training example.
double MeasureFakeEpoch(const Plan& plan, double seconds, double& clock) {
  const ExperimentConfig& cell = plan.cells.front().cell;
  FakeTrainer trainer([&](const TrainingRequest& request) {
    clock += (clock == 0 ? 37 : 7) + 1e-3 * static_cast<double>(GetInt(request.settings, "epochs") *
                                                                std::ssize(request.split.train));
    return TrainResult();
  });
  return MeasureEpochSeconds(cell, plan.dataset_cache->Get(cell.dataset).value(), seconds, trainer,
                             [&] { return clock; })
      .value();
}

TEST_F(RunnerTest, MeasuresAnEpochWithoutTheSetup) {
  alter = [](Dataset& data) { data.given_splits = {{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {10}, {11}}}; };
  double clock = 0;
  EXPECT_NEAR(MeasureFakeEpoch(PlanSelection(three_runs).value(), 1, clock), 0.01, 1e-9);
}

TEST_F(RunnerTest, ScalesUpTheEpochOfASampleOfGraphs) {
  alter = [](Dataset& data) { data = GenerateGraphSet(1000); };
  double clock = 0;
  const Plan graph_plan =
      PlanSelection({.datasets = {std::string(kSyntheticGraphsName)}, .split = "80/10/10"}).value();
  EXPECT_NEAR(MeasureFakeEpoch(graph_plan, 1e-6, clock), 0.8, 0.01);
}

}  // namespace

}  // namespace augbench
