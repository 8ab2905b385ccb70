#include "datasets/default_metric.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

Dataset MakeDatasetWithClassSizes(const std::vector<int>& sizes) {
  Dataset dataset;
  dataset.labels.assign(500, Dataset::kUnlabeled);
  for (const int size : sizes) dataset.labels.insert(dataset.labels.end(), size, dataset.classes++);
  return dataset;
}

TEST(DefaultMetricTest, DoesNotRewardTheMajorityOnOwnData) {
  EXPECT_EQ(GetDefaultMetric(MakeDatasetWithClassSizes({40, 20})), Metric::kAccuracy);
  EXPECT_EQ(GetDefaultMetric(MakeDatasetWithClassSizes({41, 20})), Metric::kAveragePrecision);
  EXPECT_EQ(GetDefaultMetric(MakeDatasetWithClassSizes({50, 0, 40, 10})), Metric::kAccuracy);
  EXPECT_EQ(GetDefaultMetric(MakeDatasetWithClassSizes({50, 40, 9})), Metric::kBalancedAccuracy);
}

TEST(DefaultMetricTest, FollowsThePapersOnBenchmarks) {
  Dataset dataset = MakeDatasetWithClassSizes({99, 1});
  dataset.benchmark_layout = true;
  EXPECT_EQ(GetDefaultMetric(dataset), Metric::kAccuracy);
  dataset.label_sets = {0, 1};
  EXPECT_EQ(GetDefaultMetric(dataset), Metric::kMicroF1);
}

TEST(DefaultMetricTest, IgnoresATestOnlyClass) {
  Dataset dataset = MakeDatasetWithClassSizes({90, 10, 1});
  dataset.given_splits = {{.test = {600}}};
  EXPECT_EQ(GetDefaultMetric(dataset), Metric::kAveragePrecision);
}

TEST(DefaultMetricTest, RefusesAMetricThatIsUndefinedOnOneClass) {
  Dataset dataset = MakeDatasetWithClassSizes({4, 4});  // examples 500 to 503, and 504 to 507
  dataset.name = "./accounts";
  dataset.class_names = {"ok", "fraud"};
  const Split one_class_test{{500, 504}, {501, 505}, {502, 503}};
  const Split one_class_validation{{500, 504}, {505, 506}, {502, 507}};
  for (const Metric metric :
       {Metric::kAveragePrecision, Metric::kRocAuc, Metric::kBalancedAccuracy, Metric::kMacroF1}) {
    EXPECT_THAT(CheckMetricOnSplit(metric, dataset, one_class_test).message(),
                testing::StartsWith(std::string(GetMetricName(metric)) +
                                    " is undefined on the test set of ./accounts: all 2 of its "
                                    "examples are of class ok"));
    EXPECT_THAT(CheckMetricOnSplit(metric, dataset, one_class_validation).message(),
                testing::ContainsRegex("the validation set.*class fraud.*--split"));
    EXPECT_TRUE(CheckMetricOnSplit(metric, dataset, {{500, 504}, {501, 505}, {502, 506}}).ok());
  }
  EXPECT_TRUE(CheckMetricOnSplit(Metric::kAccuracy, dataset, one_class_test).ok());
}

}  // namespace

}  // namespace augbench
