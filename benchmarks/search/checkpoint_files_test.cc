#include "benchmarks/search/checkpoint_files.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

SavedModel MakeModel(const std::string& name, const std::vector<double>& split_scores) {
  return {.dataset = "cora",
          .model = name,
          .members = {{.tensors = {{{1}, {7}}}}},
          .class_names = {"a", "b"},
          .calibrator = {1, {0, 0}},
          .thresholds = {0.5, 0.5},
          .validation = split_scores.front(),
          .split_scores = split_scores};
}

// Returns which of the two models `predict` would use.
std::string SaveInOrder(const std::vector<double>& first, const std::vector<double>& second) {
  static int store_count = 0;
  const std::string store = testing::TempDir() + "/" + std::to_string(store_count++) + ".db";
  EXPECT_TRUE(SaveCheckpointFiles(MakeModel("first", first), store, std::nullopt).ok());
  EXPECT_TRUE(SaveCheckpointFiles(MakeModel("second", second), store, std::nullopt).ok());
  return ReadSavedModel(FindCheckpointFile(store, "cora", std::nullopt).value_or("")).value().model;
}

TEST(SaveCheckpointFilesTest, KeepsTheBetterModelOnTheSplitsThatBothHave) {
  EXPECT_EQ(SaveInOrder({80}, {79}), "first");
  EXPECT_EQ(SaveInOrder({80}, {81}), "second");
  EXPECT_EQ(SaveInOrder({80, 80, 80}, {90, 70, 70}), "first");
  EXPECT_EQ(SaveInOrder({90, 70, 70}, {80, 80, 80, 10}), "second");
}

TEST(SaveCheckpointFilesTest, AModelWithFewerSplitsMustLeadByMoreThanTheNoise) {
  EXPECT_EQ(SaveInOrder({94, 60, 68}, {96}), "first");
  EXPECT_EQ(SaveInOrder({70, 71, 69}, {75}), "second");
}

}  // namespace

}  // namespace augbench
