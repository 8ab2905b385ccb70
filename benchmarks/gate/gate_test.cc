#include "benchmarks/gate/gate.h"

#include <fstream>
#include <functional>

#include "absl/strings/str_replace.h"
#include "benchmarks/store/test_runs.h"
#include "gmock/gmock.h"
#include "gnn/base/file.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::HasSubstr;
using Runs = std::vector<RunRecord>;

Runs ModifyRuns(Runs runs, const std::function<void(RunRecord&)>& change) {
  for (RunRecord& run : runs) change(run);
  return runs;
}

class Gate : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(UpdateBaselineFromRuns({runs}), ""); }

  std::string UpdateBaselineFromRuns(const std::vector<Runs>& groups) {
    return std::string(UpdateBaseline(MakeTempStore(groups), baseline, "test").status().message());
  }

  // Expects the result `passed`, and the substring `words` in the table or the error message.
  void ExpectGateResult(bool passed, const std::vector<Runs>& groups, const std::string& words,
                        const GateThresholds& thresholds = {}) {
    const auto result = CheckAgainstBaseline(MakeTempStore(groups), baseline, "test", thresholds);
    const std::string text = result.ok() ? result->text : std::string(result.status().message());
    EXPECT_EQ(result.ok() && result->passed, passed) << text;
    EXPECT_THAT(text, HasSubstr(words));
  }

  // Checks a store that holds `earlier`, and whose latest study is `latest`.
  GateResult CheckLatestStudy(const Runs& earlier, const Runs& latest) {
    Store store = MakeTempStore({earlier});
    StudyRecord study = {StudyRecord::Kind::kRun};
    for (const RunRecord& run : latest) study.run_keys.push_back(run.key);
    EXPECT_TRUE(store.PutRuns(latest).ok() && store.PutStudy(study).ok());
    const auto result = CheckAgainstBaseline(store, baseline, "test");
    return result.value_or(GateResult{.text = result.status().ToString()});
  }

  const std::filesystem::path baseline = MakeTempDirectory() / "new" / "baseline.json";
  const Runs runs = MakeFakeRuns("mhaug", {84, 85, 86});
};

TEST_F(Gate, PrintsWhatItCouldDetect) {
  // The changes -1, -2 and -3 have a standard error of 1 / sqrt(3).
  ExpectGateResult(
      false, {MakeFakeRuns("mhaug", {83, 83, 83})},
      "cell            baseline  now    change  detectable drop  result\n"
      "cora gcn mhaug  85.00     83.00  -2.00   1.73             FAIL: the score fell\n"
      "Failed in 1 of 1 cells.\n");
}

TEST_F(Gate, FailsOnlyBeyondBothToleranceAndNoise) {
  ExpectGateResult(true, {runs}, "+0.00   1.00");
  ExpectGateResult(true, {MakeFakeRuns("mhaug", {90, 91, 92})}, "+6.00");
  ExpectGateResult(true, {MakeFakeRuns("mhaug", {83.1, 84.1, 85.1})}, "-0.90");
  ExpectGateResult(false, {MakeFakeRuns("mhaug", {83.1, 84.1, 85.1})}, "fell", {.tolerance = 0.5});
  ExpectGateResult(true, {MakeFakeRuns("mhaug", {84, 83, 82})}, "-2.00   3.46", {.resolution = 10});
}

TEST_F(Gate, NeverComparesAnEarlierCellWithItself) {
  const std::function<void(RunRecord&)> changes[] = {
      [](RunRecord& run) { run.model_settings["lr"] = 0.0; },
      [](RunRecord& run) { run.method_settings["gamma"] = 0.0; },
      [](RunRecord& run) { run.data_hash = "edited"; },
      [](RunRecord& run) { run.split_hash = "edited"; },
      [](RunRecord& run) { run.dataset = "./renamed"; },
      [](RunRecord& run) { run.model = "gat"; },
      [](RunRecord& run) { run.metric = "macro_f1"; }};
  for (const auto& change : changes) {
    const Runs changed = ModifyRuns(MakeFakeRuns("mhaug", {51, 51, 51}), change);
    EXPECT_FALSE(CheckLatestStudy(runs, changed).passed);
    EXPECT_TRUE(CheckLatestStudy(changed, runs).passed);
    ExpectGateResult(false, {runs, changed}, "all its runs were checked");
  }
  EXPECT_THAT(CheckLatestStudy(runs, {}).text, HasSubstr("did not finish"));
}

TEST_F(Gate, IgnoresRunsOutsideTheLatestStudy) {
  Runs earlier = MakeFakeRuns("vanilla", {80, 81, 82});
  earlier[0].status = RunStatus::kFailed;
  earlier[1].build = "old";
  earlier[2].source = "PyG";
  Runs latest = MakeFakeRuns("mixup", {80, 81});
  latest.append_range(runs);
  const GateResult result = CheckLatestStudy(earlier, latest);
  EXPECT_TRUE(result.passed) << result.text;
  EXPECT_THAT(result.text, HasSubstr("not in the baseline"));
}

TEST_F(Gate, ReportsTheSeedCountThatDetectsThreePoints) {
  // The changes 0, -2 and -4 have deviation 2, and 3 * 2 / sqrt(n) <= 3 from n = 4.
  ExpectGateResult(true, {MakeFakeRuns("mhaug", {84, 83, 82})},
                   "inconclusive: needs 4 seeds\nInconclusive");
  ExpectGateResult(false, {MakeFakeRuns("mhaug", {84, 85, 76})}, "-3.33   3.00");
  // The baseline has deviation 5.
  const Runs noisy = MakeFakeRuns("mhaug", {75, 80, 85});
  ASSERT_EQ(UpdateBaselineFromRuns({noisy}), "");
  ExpectGateResult(true, {noisy}, "a drop of 3 points. That needs 25 seeds");
  EXPECT_THAT(CheckLatestStudy({}, noisy).text, testing::Not(HasSubstr("Passed")));
  ExpectGateResult(true, {noisy}, "Passed", {.resolution = 9});
}

TEST_F(Gate, KeepsABaselineThatHasGainedFields) {
  const std::string text = ReadFile(baseline).value();
  for (const std::string key : {"\"cells\"", "\"model\"", "\"seed\""}) {
    const std::string edited = absl::StrReplaceAll(text, {{key, "\"note\": 1, " + key}});
    std::ofstream(baseline) << edited;
    EXPECT_THAT(UpdateBaselineFromRuns({runs}), HasSubstr("has the added field 'note'"));
    EXPECT_EQ(ReadFile(baseline).value(), edited);
  }
}

TEST_F(Gate, ComparesASearchByItsFinalsWhateverItChose) {
  const auto searched = [&](double alpha, double lr) {
    return ModifyRuns(runs, [&](RunRecord& run) {
      run.model_settings["lr"] = lr;
      run.method_settings["alpha"] = alpha;
      run.search = {{{"lr", {0.1, 0.2}}}, "3 seeds"};
    });
  };
  Runs trials =
      ModifyRuns(MakeFakeRuns("mhaug", {1}), [](RunRecord& run) { run.role = Role::kTrial; });
  ASSERT_EQ(UpdateBaselineFromRuns({searched(1, 0.1), searched(2, 0.1), trials}), "");
  ExpectGateResult(true, {searched(1, 0.2), searched(2, 0.2), trials}, "ok; now lr=0.2\n");
  trials[0].status = RunStatus::kFailed;
  ExpectGateResult(false, {searched(1, 0.1), searched(2, 0.1), trials}, "trial cora gcn mhaug");
  EXPECT_THAT(UpdateBaselineFromRuns({runs, trials}), HasSubstr("1 failed"));
}

TEST_F(Gate, FailsOnALargeDropDespiteNoise) {
  ExpectGateResult(false, {MakeFakeRuns("mhaug", {84, 85, 14})}, "-24.00  3.00");
}

TEST_F(Gate, FailsOnWhatIsMissingOrFailed) {
  const auto fail = [](RunRecord& run) {
    run.status = RunStatus::kFailed;
    run.error = "diverged";
  };
  const Runs other = MakeFakeRuns("vanilla", {80, 81});
  ExpectGateResult(false, {}, "FAIL: missing");
  ExpectGateResult(false, {MakeFakeRuns("mhaug", {84, 85})}, "missing 1 of 3 runs");
  ExpectGateResult(false, {ModifyRuns(runs, [](auto& run) { run.split_hash = "new"; })},
                   "missing 3 of 3");
  ExpectGateResult(false, {ModifyRuns(runs, [](auto& run) { run.data_hash = "new"; })},
                   "data has changed");
  ExpectGateResult(false, {ModifyRuns(runs, fail)}, "3 failed: diverged");
  ExpectGateResult(false, {runs, ModifyRuns(other, fail)}, "2 failed: diverged");
}

TEST_F(Gate, ComparesNewDefaultsAndVersionsByTheirScores) {
  const auto disable_regularizer = [](RunRecord& run) {
    run.method_settings["entropy_weight"] = 0.0;
    run.outcome.test -= 2;
  };
  const Runs raised = ModifyRuns(runs, [](auto& run) { run.results_version = 2; });
  ExpectGateResult(false, {ModifyRuns(runs, disable_regularizer)}, "fell; now entropy_weight=0.0");
  ExpectGateResult(true, {raised}, "ok; now results_version=2");
  const Runs wider = ModifyRuns(runs, [](auto& run) { run.model_settings["hidden"] = 128; });
  ExpectGateResult(false, {wider, ModifyRuns(runs, disable_regularizer)}, "FAIL: missing");
}

TEST_F(Gate, MatchesEachCellAtMostOnce) {
  const Runs longer = ModifyRuns(runs, [](auto& run) { run.model_settings["epochs"] = 500; });
  ASSERT_EQ(UpdateBaselineFromRuns({runs, longer}), "");
  ExpectGateResult(true, {runs, longer}, "cora gcn mhaug epochs=500");
  ExpectGateResult(false, {longer}, "Failed in 1 of 2");
}

TEST_F(Gate, RejectsAnotherBuild) {
  const Runs stale = ModifyRuns(runs, [](auto& run) { run.build = "old"; });
  ExpectGateResult(false, {stale}, "runs from build old");
  EXPECT_THAT(UpdateBaselineFromRuns({stale}), HasSubstr("runs from build old"));
}

TEST_F(Gate, RejectsImportedRuns) {
  const Runs imported = ModifyRuns(runs, [](auto& run) { run.source = "PyG"; });
  ExpectGateResult(false, {imported}, "imported from PyG");
  EXPECT_THAT(UpdateBaselineFromRuns({imported}), HasSubstr("imported from PyG"));
}

TEST_F(Gate, NeverPassesVacuously) {
  EXPECT_THAT(UpdateBaselineFromRuns({}), HasSubstr("no final runs"));
  EXPECT_THAT(UpdateBaselineFromRuns({MakeFakeRuns("mhaug", {84})}),
              HasSubstr("fewer than the 2 runs"));
  ExpectGateResult(false, {runs}, "tolerance", {.tolerance = 100});
  ExpectGateResult(false, {runs}, "resolution", {.resolution = 0});
  const std::string text = ReadFile(baseline).value();
  std::ofstream(baseline) << text.substr(0, text.find("84.0}")) << "84.0}]}]}";
  ExpectGateResult(false, {runs}, "fewer than the 2 runs");
  for (const char* empty : {"", R"({"augbench_baseline": 1, "cells": []})"}) {
    std::ofstream(baseline) << empty;
    ExpectGateResult(false, {runs}, "baseline.json: holds no final runs");
  }
  std::filesystem::remove(baseline);
  ExpectGateResult(false, {runs}, "baseline.json: No such file");
}

TEST_F(Gate, NamesWhatIsWrongWithABaselineAndKeepsIt) {
  const std::string text = ReadFile(baseline).value();
  std::ofstream(baseline) << "\xEF\xBB\xBF" << absl::StrReplaceAll(text, {{"\n", "\r\n"}});
  ExpectGateResult(true, {runs}, "Passed");
  std::ofstream(baseline) << absl::StrReplaceAll(text, {{"\"seed\":1", "\"seed\":0"}});
  ExpectGateResult(false, {runs}, "cell 1: seed 0 is listed twice");
  std::ofstream(baseline) << absl::StrReplaceAll(text, {{"\"model\"", "\"modle\""}});
  ExpectGateResult(false, {runs}, "key 'model' not found");
  std::ofstream(baseline) << "{\"grid\": 1}";
  EXPECT_THAT(UpdateBaselineFromRuns({runs}),
              HasSubstr("not an augbench baseline; delete the file"));
  EXPECT_EQ(ReadFile(baseline).value(), "{\"grid\": 1}");
}

}  // namespace

}  // namespace augbench
