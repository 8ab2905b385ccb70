#include <fstream>

#include "absl/strings/str_cat.h"
#include "benchmarks/runner/test_runner.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::SizeIs;

// Chooses among 1, 2 and 3 epochs on two seeds, and then runs four seeds.
class SearchTest : public RunnerTest {
 protected:
  using BySeed = std::vector<double>;

  static RunSelection MakeSearchSelection(const std::vector<std::string>& splits = {"60/20/20"}) {
    const std::string path = testing::TempDir() + "/search.json";
    std::string blocks;
    for (const std::string& split : splits) {
      absl::StrAppend(&blocks, blocks.empty() ? "" : ",", R"({"split": ")", split,
                      R"(", "datasets": ["cora"], "models": ["gcn"], "methods": ["vanilla"]})");
    }
    std::ofstream(path) << R"({"seeds": 4, "candidates": {"epochs": "1..3"},
        "trials": {"seeds": 2, "split": "60/20/20"}, "blocks": [)"
                        << blocks << "]}";
    return {.grid = path};
  }

  // Scores are indexed by candidate. A negative score makes the run fail.
  TrainFunction MakeScoringBehavior(const std::vector<BySeed>& validation,
                                    const std::vector<double>& test = {0, 0, 0}) {
    return [=, this](const TrainingRequest& request) -> absl::StatusOr<TrainResult> {
      ++trained;
      const int64_t candidate = GetInt(request.settings, "epochs") - 1;
      const double score = validation[candidate][request.seed % 2];
      if (score < 0) return absl::InternalError("loss is NaN");
      return TrainResult{
          .validation = score, .test = test[candidate], .curves = {{"loss", {1, 2}}}};
    };
  }

  std::vector<int64_t> ListEpochCounts(Role role) const {
    std::vector<int64_t> epochs;
    for (const RunRecord& run : ReadStoredRuns()) {
      if (run.role == role) epochs.push_back(GetInt(run.model_settings, "epochs"));
    }
    return epochs;
  }

  const std::vector<BySeed> second_wins = {{90, 10}, {60, 60}, {10, 99}};
  int trained = 0;
};

TEST_F(SearchTest, StoresEveryTrialAndTrainsTheBestMeanOnce) {
  EXPECT_EQ(CountRuns(PlanSelection(MakeSearchSelection())->cells.back(), RunAction::kCopy), 2);
  EXPECT_TRUE(RunSelectedCells(MakeSearchSelection(), MakeScoringBehavior(second_wins))->empty());
  EXPECT_THAT(ListEpochCounts(Role::kTrial), ElementsAre(1, 1, 2, 2, 3, 3));
  EXPECT_THAT(ListEpochCounts(Role::kFinal), ElementsAre(2, 2, 2, 2));
  EXPECT_EQ(trained, 6 + 2);
  EXPECT_EQ(progress.at(Role::kTrial).finished_count, 6);
  EXPECT_TRUE(store
                  .ForEachRun(ListCellKeys(plan.cells.back()), Curves::kRead,
                              [](const RunRecord& run) {
                                EXPECT_EQ(run.search,
                                          (Search{{{"epochs", {1, 2, 3}}}, "2 seeds of 60/20/20"}));
                                EXPECT_THAT(run.outcome.curves.at("loss"), ElementsAre(1, 2));
                                return absl::OkStatus();
                              })
                  .ok());
  EXPECT_EQ(CountRuns(PlanSelection(MakeSearchSelection())->cells.back(), RunAction::kSkip), 4);
}

TEST_F(SearchTest, BreaksATieByTheValidationLossOfRunsThatRecordIt) {
  const auto train = [](const TrainingRequest& request) -> absl::StatusOr<TrainResult> {
    const int64_t candidate = GetInt(request.settings, "epochs") - 1;
    return TrainResult{.validation = candidate < 2 ? 100.0 : 99.0,
                       .diagnostics = {{kValidationLoss, 3.0 - static_cast<double>(candidate)}}};
  };
  ASSERT_TRUE(RunSelectedCells(MakeSearchSelection(), train).ok());
  EXPECT_THAT(ListEpochCounts(Role::kFinal), Each(2));
}

TEST_F(SearchTest, TestScoresCannotAffectTheChoiceAndTiesGoToTheFirst) {
  std::vector<double> test = {0, 50, 100};
  do {
    ++data_seed;
    ASSERT_TRUE(RunSelectedCells(MakeSearchSelection(),
                                 MakeScoringBehavior({{0.1, 0.1}, {0.3, 0}, {0.1, 0.2}}, test))
                    .ok());
  } while (std::ranges::next_permutation(test).found);
  EXPECT_THAT(ListEpochCounts(Role::kFinal), AllOf(SizeIs(6 * 4), Each(2)));
}

TEST_F(SearchTest, ACandidateWithAFailedTrialLoses) {
  EXPECT_EQ(
      RunSelectedCells(MakeSearchSelection(), MakeScoringBehavior({{99, -1}, {10, 10}, {20, 20}}))
          ->size(),
      1);
  EXPECT_THAT(ListEpochCounts(Role::kFinal), ElementsAre(3, 3, 3, 3));
}

TEST_F(SearchTest, WithNoWinnerItStaysOpenAndResumes) {
  EXPECT_EQ(
      RunSelectedCells(MakeSearchSelection(), MakeScoringBehavior({{90, -1}, {60, -1}, {10, -1}}))
          ->size(),
      3);
  EXPECT_TRUE(plan.cells.back().open);
  EXPECT_THAT(ListEpochCounts(Role::kFinal), ElementsAre());
  trained = 0;
  EXPECT_TRUE(RunSelectedCells(MakeSearchSelection(), MakeScoringBehavior(second_wins))->empty());
  EXPECT_THAT(ListEpochCounts(Role::kFinal), ElementsAre(2, 2, 2, 2));
  EXPECT_EQ(trained, 3 + 2);
}

TEST_F(SearchTest, CellsAndCommandsShareWhatIsEqual) {
  ASSERT_TRUE(RunSelectedCells(MakeSearchSelection({"30/35/35", "40/30/30"}),
                               MakeScoringBehavior(second_wins))
                  .ok());
  EXPECT_EQ(trained, 6 + 4 + 4);
  RunSelection selection = MakeSearchSelection();
  ASSERT_TRUE(RunSelectedCells(selection, MakeScoringBehavior(second_wins)).ok());
  EXPECT_EQ(trained, 14 + 2);
  selection.set = {"epochs=2"};
  ASSERT_TRUE(RunSelectedCells(selection, MakeScoringBehavior(second_wins)).ok());
  EXPECT_EQ(trained, 16);
  EXPECT_THAT(ListEpochCounts(Role::kFinal), AllOf(SizeIs(4 * 4), Each(2)));
}

TEST_F(SearchTest, RejectsTheFinalsSplitBeforeAnyTrial) {
  EXPECT_FALSE(PlanSelection(MakeSearchSelection({"per_class:500"})).ok());
}

}  // namespace

}  // namespace augbench
