#include "reports/papers/paper_tables.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "reports/papers/test_cells.h"
#include "reports/tables/text_table.h"

namespace augbench {
namespace {

TEST(MakePaperTable, SetsOursAboveThePapersAndSaysWhyACellIsMissing) {
  FakePaperCells table;
  table.Add("cora", "vanilla", 80, {80, 81, 82});
  table.Add("yelp", "vanilla", 60, {});
  table.Add("pubmed", "vanilla", 86, {});
  CellSummary& mixup = table.Add("cora", "mixup", 84, {81, 82, 83});
  mixup.cell.id.device = "cuda";
  mixup.chosen = "layers=3";
  mixup.cell.id.search.candidates = {{"layers", {2, 3}}};
  mixup.comparison = {.reference = {.model_settings = {{"epochs", 200}}},
                      .difference = {.mean = 1, .margin = 0.5}};
  const std::string text = RenderMarkdown(
      MakePaperTable("", table.cells(), [](const ExperimentConfig& /*cell*/) { return 7200.0; }));
  const char* without_data =
      "| not run: no data<br><sub>paper 60.00 ± 0.50</sub><br><sub>3 runs of about 2 h</sub> |";
  for (const char* part : {
           "| Model | Method | cora | yelp | pubmed |",
           "| gcn | vanilla | 81.00 ± 1.00<br><sub>paper 80.00 ± 0.50</sub><br><sub>n = 3</sub> |",
           without_data,
           "| not run: cost<br><sub>paper 86.00",
           "| gcn | mixup | **82.00 ± 1.00**<br>",
           "<sub>gain +1.00 [+0.50, +1.50] over 81.00 at 200 epochs</sub>",
           "<sub>n = 3, GPU, layers=3 (best of 2)</sub> | – | – |",
       }) {
    EXPECT_THAT(text, testing::HasSubstr(part));
  }
}

TEST(MakeOutlierTable, ListsFarCellsAloneAndMarksThoseWithoutACause) {
  FakePaperCells table;
  table.Add("cora", "vanilla", 80, {81.4});
  table.Add("cora", "mixup", 84, {82});
  table.Add("pubmed", "mixup", 84, {87});
  const std::vector<OutlierCause> causes = CausesFromJson(R"([
      {"datasets": ["cora"], "models": ["gcn"], "methods": ["vanilla"], "finding": "Unused."},
      {"datasets": ["cora"], "models": ["gcn"], "methods": ["mixup"], "finding": "No gain."}])")
                                               .value();
  EXPECT_THAT(
      RenderMarkdown(MakeOutlierTable(table.cells(), causes)),
      testing::EndsWith("| --- | --- |\n"
                        "| <sub>Table 3, cora, gcn, mixup: -2.00</sub> | No gain. |\n"
                        "| <sub>Table 3, pubmed, gcn, mixup: +3.00</sub> | Not investigated. |\n"));
}

std::optional<Settings> GetTestDefaults(const std::string& /*dataset*/,
                                        const std::string& /*model*/, const std::string& method) {
  Settings settings = {{"layers", 2}};
  if (method == "mixup") settings["alpha"] = 1.0;
  return settings;
}

TEST(FormatRerunCommand, NamesTheFoldsOnlyIfSomeAreLeftOut) {
  CellResult cell = {.id = {.dataset = "dd",
                            .split = "cv:3",
                            .model = "gin",
                            .model_settings = {{"layers", 2}},
                            .method = "vanilla"},
                     .scores = {{{"fold 0", 0}, 70}, {{"fold 1", 0}, 71}}};
  EXPECT_THAT(FormatRerunCommand(cell, GetTestDefaults),
              testing::EndsWith("--split cv:3 --seeds 1 --splits 2"));
  cell.scores[{"fold 2", 0}] = 72;
  EXPECT_THAT(FormatRerunCommand(cell, GetTestDefaults),
              testing::EndsWith("--split cv:3 --seeds 1"));
  cell.id.device = "cuda";
  EXPECT_THAT(FormatRerunCommand(cell, GetTestDefaults),
              testing::EndsWith("--seeds 1 --device cuda"));
}

TEST(CheckComplete, RejectsAGapInTheSeeds) {
  CellResult cell = {.scores = {{{"split", 0}, 70}, {{"split", 2}, 71}}};
  EXPECT_FALSE(CheckComplete(cell).ok());
  cell.scores[{"split", 1}] = 72;
  EXPECT_TRUE(CheckComplete(cell).ok());
}

TEST(FormatRerunExample, SelectsTheFastestPairWithItsOwnSettings) {
  FakePaperCells table;
  table.Add("pubmed", "vanilla", 80, {1, 2, 3});
  table.Add("pubmed", "mixup", 80, {1, 2, 3});
  table.Add("citeseer", "vanilla", 80, {1});
  table.Add("citeseer", "mixup", 80, {1}).cell.id.device = "cuda";
  table.Add("cora", "vanilla", 80, {80, 80}).cell.id.model_settings = {{"layers", 2}};
  CellId& mixup = table.Add("cora", "mixup", 80, {81, 81}).cell.id;
  mixup.model_settings = {{"layers", 3}};
  mixup.method_settings = {{"alpha", 0.5}};
  EXPECT_EQ(FormatRerunExample(table.cells(), GetTestDefaults), R"(
```sh
# cora, gcn, vanilla: 80.00 ± 0.00 in 2 min
augbench run --dataset cora --model gcn --method vanilla --split standard --seeds 2
# cora, gcn, mixup: 81.00 ± 0.00 in 2 min
augbench run --dataset cora --model gcn --method mixup --split standard --seeds 2 --set alpha=0.5,layers=3
```
)");
}

}  // namespace

}  // namespace augbench
