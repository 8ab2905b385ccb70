#include "reports/tables/result_table.h"

#include <numeric>

#include "benchmarks/store/test_runs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using ::testing::HasSubstr;
using Runs = std::vector<RunRecord>;

// Returns the text for the first six runs.
std::string RenderTable(const std::vector<Runs>& groups) {
  const std::vector<std::string> keys = {"k1", "k2", "k3", "k4", "k5", "k6"};
  const auto defaults = [](auto&&... /*names*/) { return Settings{{"epochs", 200}, {"lr", 0.1}}; };
  const auto unpublished = [](const CellId& /*id*/) { return nullptr; };
  const Store store = MakeTempStore(groups);
  return FormatComparison(store, ReadCells(store, keys).value(), {defaults, unpublished}).value();
}

Runs Vanilla() { return MakeFakeRuns("vanilla", {80, 81, 82}); }

Runs MarkUnconverged(Runs runs) {
  for (RunRecord& run : runs) {
    std::vector<float>& curve = run.outcome.curves["validation"];
    std::iota(curve.begin(), curve.end(), 0.0F);
  }
  return runs;
}

TEST(FormatComparison, ShowsTheChosenRunsAndTheirUnusualSettings) {
  EXPECT_EQ(
      RenderTable({Vanilla(), MakeFakeRuns("mixup", {76, 76.5, 77}), MakeFakeRuns("other", {1})}),
      "Test accuracy, standard split, on cpu\n"
      "data  model  method             test          n  time    vs vanilla [95%]      verdict  "
      "paired over\n"
      "cora  gcn    vanilla (lr=0.01)  81.00 ± 1.00  3  0.25 s\n"
      "cora  gcn    mixup (lr=0.01)    76.50 ± 0.50  3  0.25 s  -4.50 [-5.74, -3.26]  hurts    "
      "3 seeds on this split\n");
  EXPECT_EQ(RenderTable({}), "");
}

TEST(FormatComparison, PutsLongSettingsBelowTheTable) {
  Runs runs = Vanilla();
  for (RunRecord& run : runs) run.model_settings["a_setting_with_a_rather_long_name"] = true;
  EXPECT_THAT(RenderTable({runs}),
              HasSubstr("vanilla ([1])  81.00 ± 1.00  3  0.25 s\n"
                        "[1] a_setting_with_a_rather_long_name=true, lr=0.01\n"));
}

TEST(FormatComparison, SaysWhyThereIsNoVerdict) {
  const Runs better = MakeFakeRuns("mixup", {84, 85.5, 87});
  EXPECT_THAT(RenderTable({Vanilla(), MarkUnconverged(better)}), HasSubstr("]  undertrained"));
  EXPECT_THAT(RenderTable({MarkUnconverged(Vanilla()), better}),
              HasSubstr("]  vanilla undertrained"));
  EXPECT_THAT(RenderTable({better}), HasSubstr("no matching vanilla among these runs"));
  EXPECT_THAT(RenderTable({Vanilla(), MakeFakeRuns("mixup", {90})}), HasSubstr("one pair"));
  EXPECT_THAT(RenderTable({Vanilla(), MakeFakeRuns("mixup", {80.1, 81.1})}),
              HasSubstr("no spread"));
  EXPECT_THAT(RenderTable({Vanilla(), MakeFakeRuns("mixup", {83, 80, 84})}),
              HasSubstr("no evidence  about 19 more seeds"));
}

}  // namespace

}  // namespace augbench
