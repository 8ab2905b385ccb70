#include "benchmarks/runner/time_estimate.h"

#include "benchmarks/runner/test_runner.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;
using ::testing::Key;

class TimeEstimateTest : public RunnerTest {
 protected:
  void StoreFirstRun(const PlannedCell& cell, double seconds, const std::string& hardware) {
    RunRecord run = MakeRunRecord(cell, cell.runs.front());
    run.train_seconds = seconds;
    run.hardware = hardware;
    ASSERT_EQ(store.Put(run), absl::OkStatus());
  }

  Plan PlanAndCalibrate(const RunSelection& selection) {
    Plan calibrated = PlanSelection(selection).value();
    EXPECT_EQ(CalibrateEstimates(calibrated, &store, trainer, /*memory_bytes=*/1e10),
              absl::OkStatus());
    return calibrated;
  }

  std::vector<int64_t> timed_epochs;
  FakeTrainer trainer{[this](const TrainingRequest& request) {
    timed_epochs.push_back(GetInt(request.settings, "epochs"));
    return absl::InternalError("stops the timing");
  }};
};

TEST_F(TimeEstimateTest, UsesStoredTimesOfThisHardwareAndCorrectsOtherCellsAlike) {
  const RunSelection selection = {.datasets = {"cora"}, .models = {"gcn", "graphsage"}};
  const Plan before = PlanSelection(selection).value();
  StoreFirstRun(before.cells[0], 40, trainer.hardware());
  StoreFirstRun(before.cells[1], 9000, "another processor");

  // Each cell has two runs left, and the two models have equal estimates.
  EXPECT_NEAR(EstimatePendingTime(PlanAndCalibrate(selection)).seconds, 4 * 40, 1e-6);
  EXPECT_THAT(timed_epochs, ElementsAre());
}

TEST_F(TimeEstimateTest, TimesOnlyALongPlanAndKeepsTheEstimateIfThatFails) {
  const RunSelection selection = {.datasets = {"cora"}, .set = {"epochs=100000000"}};
  EXPECT_EQ(EstimatePendingTime(PlanAndCalibrate(selection)).seconds,
            EstimatePendingTime(PlanSelection(selection).value()).seconds);
  EXPECT_THAT(timed_epochs, ElementsAre(1));
}

TEST_F(TimeEstimateTest, NamesTheThreeCostliestCells) {
  const Plan grid =
      PlanSelection({.datasets = {"cora", "citeseer"}, .methods = {"vanilla", "mhaug"}}).value();
  EXPECT_THAT(
      EstimatePendingTime(grid).costliest_cells,
      ElementsAre(Key("cora gcn mhaug"), Key("citeseer gcn mhaug"), Key("cora gcn vanilla")));
}

}  // namespace

}  // namespace augbench
