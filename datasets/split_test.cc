#include "datasets/split.h"

#include <algorithm>
#include <numeric>

#include "datasets/fingerprint.h"
#include "datasets/synthetic.h"
#include "datasets/synthetic_graphs.h"
#include "datasets/testing/fixtures.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::Each;
using ::testing::SizeIs;

absl::StatusOr<Split> MakeSplitFromRule(const Dataset& dataset, std::string_view rule,
                                        int64_t index = 0, int64_t seed = 0) {
  return MakeSplit(dataset, ParseSplitRule(rule).value(), index, seed);
}

// Returns a dataset with three classes of 100 nodes and no predefined split.
Dataset MakeNamedDataset(std::string_view name) {
  Dataset dataset = GenerateDataset({.nodes = 300, .classes = 3});
  dataset.name = name;
  dataset.given_splits.clear();
  return dataset;
}

std::vector<int> CountNodesPerClass(const Dataset& dataset, const std::vector<int32_t>& nodes) {
  std::vector<int> counts(dataset.classes);
  for (const int32_t node : nodes) ++counts[dataset.labels[node]];
  return counts;
}

TEST(SplitTest, EveryRulePartitionsAllNodes) {
  std::vector<int32_t> all(300);
  std::iota(all.begin(), all.end(), 0);
  for (const char* rule : {"standard", "30/35/35", "per_class:5"}) {
    const Split split = MakeSplitFromRule(MakeNamedDataset("./own"), rule).value();
    std::vector<int32_t> seen;
    for (const auto* set : {&split.train, &split.validation, &split.test}) {
      EXPECT_TRUE(std::ranges::is_sorted(*set));
      seen.insert(seen.end(), set->begin(), set->end());
    }
    std::ranges::sort(seen);
    EXPECT_EQ(seen, all);
    EXPECT_EQ(split, MakeSplitFromRule(MakeNamedDataset("./own"), rule).value());
    EXPECT_NE(split, MakeSplitFromRule(MakeNamedDataset("./own"), rule, 1).value());
  }
}

TEST(SplitTest, PercentageSplitsAreUnstratifiedAndUniform) {
  const Dataset dataset = MakeNamedDataset("./own");
  const Split first = MakeSplitFromRule(dataset, "60/20/20").value();
  EXPECT_THAT(first.train, SizeIs(180));
  EXPECT_THAT(first.validation, SizeIs(60));
  EXPECT_THAT(CountNodesPerClass(dataset, first.train), testing::Not(Each(60)));

  std::vector<double> times_in_training(300);
  for (int index = 0; index < 1000; ++index) {
    const Split split = MakeSplitFromRule(dataset, "60/20/20", index).value();
    for (const int32_t node : split.train) ++times_in_training[node];
  }
  EXPECT_THAT(times_in_training, Each(testing::DoubleNear(600, 70)));  // 4.5 deviations
}

TEST(SplitTest, StandardIsTheOwnSplitThenThePapersRuleThenStratified) {
  const Dataset own = GenerateDataset({.nodes = 100});
  EXPECT_EQ(MakeSplitFromRule(own, "standard", 3).value(), own.given_splits.at(0));

  const Dataset photo = MakeNamedDataset("photo");
  const Split papers = MakeSplitFromRule(photo, "standard").value();
  EXPECT_THAT(CountNodesPerClass(photo, papers.train), Each(20));
  EXPECT_THAT(CountNodesPerClass(photo, papers.validation), Each(30));

  const Split stratified = MakeSplitFromRule(MakeNamedDataset("./photo"), "standard").value();
  EXPECT_THAT(CountNodesPerClass(photo, stratified.train), Each(60));
  EXPECT_THAT(CountNodesPerClass(photo, stratified.validation), Each(20));
}

// The keys of stored runs depend on these values.
TEST(SplitTest, DrawnSplitsNeverChange) {
  EXPECT_EQ(ComputeFingerprint(*MakeSplitFromRule(GenerateDataset(), "60/20/20", 1)),
            "0add3fd5020d1d7e6097fd114141b30f");
  EXPECT_EQ(ComputeFingerprint(*MakeSplitFromRule(GenerateDataset(), "per_class:20", 1)),
            "d40b6cdb81f93bbd51c35987211ac64d");
}

TEST(SplitTest, OnlyAnOwnSplitIsFixed) {
  const SplitRule standard;
  const SplitRule shares = ParseSplitRule("60/20/20").value();
  EXPECT_EQ(GetSplitScheme(standard, *FindInCatalog("cora")).count, 1);
  EXPECT_NE(GetSplitScheme(shares, *FindInCatalog("cora")).count, 1);
  EXPECT_NE(GetSplitScheme(standard, *FindInCatalog("cs")).count, 1);
  EXPECT_EQ(GetSplitScheme(standard, GenerateDataset({.nodes = 100})).count, 1);
  EXPECT_NE(GetSplitScheme(standard, MakeNamedDataset("./own")).count, 1);
}

TEST(SplitTest, FoldsAreFixedAndTheSeedRedrawsTheHoldout) {
  const Dataset graphs = GenerateGraphSet();
  const double first_class = static_cast<double>(std::ranges::count(graphs.labels, 0));
  std::vector<int> times_tested(300);
  for (int fold = 0; fold < 10; ++fold) {
    const Split split = MakeSplitFromRule(graphs, "cv:10", fold).value();
    EXPECT_THAT(split, testing::FieldsAre(SizeIs(243), SizeIs(27), SizeIs(30)));
    EXPECT_NEAR(CountNodesPerClass(graphs, split.test)[0], 0.1 * first_class, 1);
    EXPECT_NEAR(CountNodesPerClass(graphs, split.validation)[0], 0.09 * first_class, 1.1);
    const Split reseeded = MakeSplitFromRule(graphs, "cv:10", fold, 1).value();
    EXPECT_EQ(reseeded.test, split.test);
    EXPECT_NE(reseeded.validation, split.validation);
    for (const int32_t graph : split.test) ++times_tested[graph];
  }
  EXPECT_THAT(times_tested, Each(1));
  EXPECT_THAT(GetSplitScheme({}, *FindInCatalog("nci1")),
              testing::FieldsAre(ParseSplitRule("cv:10").value(), 10, true));
}

TEST(SplitTest, IndexSelectsLabeledSubsetAndSeedSelectsHoldout) {
  const Dataset graphs = GenerateGraphSet();
  const Split split = MakeSplitFromRule(graphs, "labelled:70").value();
  EXPECT_THAT(split, testing::FieldsAre(SizeIs(189), SizeIs(21), SizeIs(90)));
  EXPECT_NE(MakeSplitFromRule(graphs, "labelled:70", 1)->test, split.test);
  EXPECT_EQ(MakeSplitFromRule(graphs, "labelled:70", 0, 1)->test, split.test);
  EXPECT_NE(MakeSplitFromRule(graphs, "labelled:70", 0, 1)->validation, split.validation);
}

TEST(SplitTest, ExcludesUnlabeledNodesAndDividesASmallClass) {
  Dataset dataset = MakeNamedDataset("./own");
  for (int32_t node = 45; node < 300; node += 3) dataset.labels[node] = Dataset::kUnlabeled;
  const Split split = MakeSplitFromRule(dataset, "per_class:10").value();
  EXPECT_THAT(CountNodesPerClass(dataset, split.train), Each(10));
  EXPECT_THAT(CountNodesPerClass(dataset, split.validation), testing::ElementsAre(2, 30, 30));
  EXPECT_THAT(split.test, SizeIs(3 + 60 + 60));
  EXPECT_THAT(ListSplitNotes(dataset, ParseSplitRule("per_class:20").value()),
              testing::ElementsAre(testing::EndsWith(": class 0 gives 13/1/1.")));
}

TEST(SplitTest, PerClassCanKeepTheOfficialHeldOutSets) {
  Dataset dataset = MakeNamedDataset("./own");
  const Split own = MakeSplitFromRule(dataset, "standard").value();
  dataset.given_splits = {own};
  dataset.keeps_evaluation_sets = true;
  const Split split = MakeSplitFromRule(dataset, "per_class:5").value();
  EXPECT_THAT(CountNodesPerClass(dataset, split.train), Each(5));
  EXPECT_THAT(split, testing::FieldsAre(testing::IsSubsetOf(own.train), own.validation, own.test));
}

TEST(SplitTest, HoldoutKeepsOneTestSetAndIsBlindToItsOwnLabels) {
  Dataset dataset = MakeNamedDataset("./own");
  const Split first = MakeSplitFromRule(dataset, "holdout").value();
  EXPECT_THAT(CountNodesPerClass(dataset, first.test), Each(20));
  EXPECT_THAT(CountNodesPerClass(dataset, first.validation), Each(20));
  EXPECT_EQ(MakeSplitFromRule(dataset, "holdout", 1)->test, first.test);
  EXPECT_NE(MakeSplitFromRule(dataset, "holdout", 1)->train, first.train);

  const Split own = MakeSplitFromRule(dataset, "per_class:10").value();
  dataset.given_splits = {own};
  const Split redrawn = MakeSplitFromRule(dataset, "holdout").value();
  EXPECT_THAT(redrawn, testing::FieldsAre(SizeIs(30), SizeIs(90), own.test));
  for (const int32_t node : own.test) dataset.labels[node] = 0;
  EXPECT_EQ(MakeSplitFromRule(dataset, "holdout").value(), redrawn);
}

TEST(SplitTest, GetsTheTestFractionWithoutData) {
  EXPECT_EQ(GetTestFraction({}, "dd"), 0.1);
  EXPECT_EQ(GetTestFraction({}, "./dd"), 0.2);
  EXPECT_EQ(GetTestFraction(ParseSplitRule("labelled:70").value(), "dd"), 0.3);
}

TEST(SplitTest, TheIndexPicksAnOwnSplit) {
  Dataset dataset = MakeNamedDataset("./own");
  dataset.given_splits = {{{0}, {1}, {2}}, {{2}, {1}, {0}}};
  EXPECT_EQ(GetSplitScheme({}, dataset).count, 2);
  EXPECT_EQ(MakeSplitFromRule(dataset, "standard", 3).value(), dataset.given_splits[1]);
}

TEST(SplitTest, MultiLabelDataIsOneClass) {
  Dataset dataset = MakeNamedDataset("./own");
  dataset.labels.clear();
  dataset.label_sets = std::vector<uint8_t>(900);
  EXPECT_EQ(MakeSplitFromRule(dataset, "standard").value(),
            MakeSplitFromRule(dataset, "60/20/20").value());
  EXPECT_THAT(MakeSplitFromRule(dataset, "per_class:5"), FailsWith("any number of labels"));
}

TEST(SplitTest, RefusesARuleThatTheDataCannotMeet) {
  const Dataset dataset = MakeNamedDataset("./own");
  EXPECT_THAT(MakeSplitFromRule(dataset, "per_class:99"),
              FailsWith("of ./own: every class is too small"));
  EXPECT_THAT(MakeSplitFromRule(dataset, "per_class:2147483647"), FailsWith("can give 98"));
  EXPECT_THAT(MakeSplitFromRule(dataset, "cv:10"), FailsWith("a set of graphs"));
  EXPECT_THAT(MakeSplitFromRule(dataset, "per_class:70"), FailsWith("0 test nodes"));
  EXPECT_THAT(MakeSplitFromRule(dataset, "0.1/49.9/50"), FailsWith("0 training"));
}

Dataset MakeDatasetWithClassSizes(const std::vector<int>& sizes, std::string_view name = "./own") {
  Dataset dataset;
  dataset.name = name;
  for (const int size : sizes) dataset.labels.insert(dataset.labels.end(), size, dataset.classes++);
  dataset.graph = BuildUndirectedGraph(static_cast<int32_t>(dataset.labels.size()), {});
  return dataset;
}

TEST(SplitTest, SkewedDataHasEveryClassInEverySet) {
  const Dataset dataset = MakeDatasetWithClassSizes({501, 3, 4, 7});
  for (const char* rule :
       {"standard", "holdout", "60/20/20", "90/5/5", "1/1/98", "labelled:10", "labelled:95"}) {
    for (int index = 0; index < 20; ++index) {
      const Split split = MakeSplitFromRule(dataset, rule, index, index).value();
      for (const auto* set : {&split.train, &split.validation, &split.test}) {
        EXPECT_THAT(CountNodesPerClass(dataset, *set), Each(testing::Gt(0))) << rule;
      }
    }
  }
}

TEST(SplitTest, EveryFoldValidatesOnARareClass) {
  Dataset dataset = MakeDatasetWithClassSizes({91, 5});
  dataset.graph_starts.resize(97);
  std::iota(dataset.graph_starts.begin(), dataset.graph_starts.end(), 0);
  for (int fold = 0; fold < 5; ++fold) {
    EXPECT_EQ(CountNodesPerClass(dataset, MakeSplitFromRule(dataset, "cv:5", fold)->validation)[1],
              1);
  }
}

TEST(SplitTest, ANamedSkewedSetIsNotStratified) {
  const Dataset dataset = MakeDatasetWithClassSizes({497, 3}, "computers");
  int incomplete_count = 0;
  for (int index = 0; index < 20; ++index) {
    incomplete_count +=
        CountNodesPerClass(dataset, MakeSplitFromRule(dataset, "60/20/20", index)->test)[1] == 0;
  }
  EXPECT_GT(incomplete_count, 0);
}

TEST(SplitTest, CoraFullHasThePapersSetSizes) {
  // The 57 larger classes share the other 18,903 of the 19,793 nodes.
  std::vector<int> sizes = {15, 29, 52, 53, 63, 72, 74, 80, 84, 84, 91, 94, 99, 18903 - 56 * 100};
  sizes.resize(70, 100);
  EXPECT_THAT(MakeSplitFromRule(MakeDatasetWithClassSizes(sizes, "cora_full"), "standard").value(),
              testing::FieldsAre(SizeIs(1311), SizeIs(1800), SizeIs(16682)));
}

TEST(SplitTest, NotesAClassThatTrainingLacks) {
  Dataset dataset = MakeDatasetWithClassSizes({3, 3, 2});
  dataset.class_names = {"a", "b", "c"};
  dataset.given_splits = {{{0, 3}, {1, 4}, {2, 5, 6, 7}}};
  for (const char* rule : {"standard", "holdout"}) {
    EXPECT_THAT(ListSplitNotes(dataset, ParseSplitRule(rule).value()),
                testing::ElementsAre(testing::HasSubstr("./own lacks class c (2 labelled)")));
  }
  dataset.given_splits.insert(dataset.given_splits.begin(), {{0, 3, 6}, {1, 4}, {2, 5, 7}});
  EXPECT_THAT(ListSplitNotes(dataset, {}),
              testing::ElementsAre(testing::HasSubstr("in split 1 lacks")));
  dataset.given_splits.pop_back();
  EXPECT_THAT(ListSplitNotes(dataset, {}), testing::IsEmpty());
}

}  // namespace
}  // namespace augbench
