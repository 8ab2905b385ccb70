#include "benchmarks/search/study.h"

#include "benchmarks/store/test_runs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::HasSubstr;

RunRecord MakeTunedRun(const std::string& method, double validation, double test) {
  RunRecord run = MakeFakeRun(method, 1, test);
  run.split = "holdout";
  run.outcome.validation = validation;
  return run;
}

class StudyTest : public ::testing::Test {
 protected:
  // Stores the runs as one study, and returns its best method.
  std::string Tune(const std::vector<RunRecord>& runs) {
    EXPECT_EQ(store.PutRuns(runs), absl::OkStatus());
    std::vector<std::string> keys;
    keys.reserve(runs.size());
    for (const RunRecord& run : runs) keys.push_back(run.key);
    EXPECT_EQ(store.PutStudy({StudyRecord::Kind::kTune, keys}), absl::OkStatus());
    return FindBestMethod();
  }

  std::string FindBestMethod(const StudyFilter& filter = {"cora", "data", 1}) const {
    const absl::StatusOr<RunRecord> run = FindBestRun(store, filter);
    return run.ok() ? run->method : run.status().ToString();
  }

  Store store = MakeTempStore({{MakeTunedRun("not of a tuning", 99, 99)}});
};

TEST_F(StudyTest, SelectsByValidation) {
  EXPECT_EQ(Tune({MakeTunedRun("vanilla", 70, 99), MakeTunedRun("mixup", 71, 10)}), "mixup");
  EXPECT_EQ(FindBestMethod(), "mixup");
  EXPECT_EQ(FindBestMethod({"cora", "data", 1, {}, "gcn", "vanilla"}), "vanilla");
  EXPECT_EQ(Tune({MakeTunedRun("uda", 70, 99), MakeTunedRun("vanilla", 70, 99)}), "vanilla");
}

TEST_F(StudyTest, IsThatOfTheLatestTuningThatMatches) {
  RunRecord other_metric_run = MakeTunedRun("uda", 95, 95);
  other_metric_run.metric = "roc_auc";
  Tune({other_metric_run});
  Tune({MakeTunedRun("dropedge", 90, 90)});
  Tune({MakeTunedRun("vanilla", 70, 70), MakeTunedRun("mixup", 71, 71)});
  EXPECT_EQ(FindBestMethod(), "mixup");
  EXPECT_EQ(FindBestMethod({"cora", "data", 1, "roc_auc"}), "uda");
  Tune({MakeTunedRun("dropedge", 90, 90)});  // repeated, with nothing left to run
  EXPECT_EQ(FindBestMethod(), "dropedge");
}

TEST_F(StudyTest, SaysWhyThereIsNone) {
  EXPECT_THAT(FindBestMethod(), HasSubstr("has not been tuned"));
  Tune({MakeTunedRun("vanilla", 70, 70), MakeTunedRun("mixup", 90, 90)});
  EXPECT_THAT(FindBestMethod({"cora", "edited", 1}), HasSubstr("other files or other flags"));
  EXPECT_THAT(FindBestMethod({"cora", "data", 2}), HasSubstr("has not been tuned"));
  EXPECT_THAT(FindBestMethod({"cora", "data", 1, {}, "gat"}), HasSubstr("there is gcn + mixup by"));
}

}  // namespace

}  // namespace augbench
