#include "benchmarks/grid/selection.h"

#include <fstream>

#include "benchmarks/grid/test_registry.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using testing::ElementsAre;

absl::StatusOr<std::vector<ExperimentConfig>> Select(const RunSelection& selection) {
  return SelectCells(selection, GetTestRegistry());
}

std::vector<std::string> DescribeCells(const RunSelection& selection) {
  std::vector<std::string> lines;
  const std::vector<ExperimentConfig> cells = Select(selection).value();
  lines.reserve(cells.size());
  for (const ExperimentConfig& cell : cells) {
    lines.push_back(cell.dataset + " " + cell.model->description.name + " " +
                    cell.method->description.name + " " + cell.split.ToString() + " x" +
                    std::to_string(cell.repeats.size()));
  }
  return lines;
}

std::string WriteGrid(std::string_view json) {
  std::string path = testing::TempDir() + "/grid.json";
  std::ofstream(path) << json;
  return path;
}

std::string TwoBlocks() {
  return WriteGrid(R"({"blocks": [
      {"datasets": ["cora", "cs"], "models": ["gcn", "gat"], "methods": ["vanilla", "dropedge"]},
      {"datasets": ["cora", "cs"], "models": ["gcn", "gat"], "methods": ["mhaug"]}]})");
}

TEST(SelectionTest, FlagsAloneMakeAGrid) {
  EXPECT_THAT(DescribeCells({.datasets = {"Cora"}}), ElementsAre("cora gcn vanilla standard x3"));
  EXPECT_THAT(DescribeCells({.datasets = {"cs"},
                             .models = {"gat", "gcn"},
                             .split = "per_class:5",
                             .preset = "paper"}),
              ElementsAre("cs gat vanilla per_class:5 x10", "cs gcn vanilla per_class:5 x10"));
  EXPECT_THAT(Select({}), IsErrorWith("name a grid"));
}

TEST(SelectionTest, ANameMeansTheModelForTheTask) {
  const auto cells =
      Select({.datasets = {"cora", "synthetic_graphs"}, .set = {"batches=7"}}).value();
  ASSERT_EQ(cells.size(), 2);
  EXPECT_EQ(cells[0].model->task(), TaskKind::kNodes);
  EXPECT_EQ(GetInt(cells[1].model_settings, "batches"), 7);
  EXPECT_THAT(Select({.datasets = {"cora"}, .set = {"batches=7"}}), IsErrorWith("unknown setting"));
}

TEST(SelectionTest, RejectsWhatDoesNotFitTheTask) {
  EXPECT_THAT(Select({.datasets = {"cora"}, .models = {"wl"}}),
              IsErrorWith("cora: it has a label per node, but wl classifies graphs"));
  EXPECT_THAT(Select({.datasets = {"synthetic_graphs"}, .methods = {"mhaug"}}),
              IsErrorWith("mhaug does not fit gcn"));
  EXPECT_THAT(Select({.datasets = {"cora"}, .split = "cv:5"}), IsErrorWith("cora: "));
}

TEST(SelectionTest, SeedsRunOnEveryFoldAndSmokeTakesOne) {
  RunSelection selection = {
      .datasets = {"synthetic_graphs"}, .models = {"wl"}, .split = "cv:3", .preset = "smoke"};
  EXPECT_EQ(Select(selection)->at(0).repeats, (std::vector<Repeat>{{0, 0}, {1, 0}}));
  selection.seeds = 1;
  EXPECT_EQ(Select(selection)->at(0).repeats, (std::vector<Repeat>{{0, 0}, {0, 1}, {0, 2}}));
  EXPECT_THAT(DescribeCells({.datasets = {"proteins"}, .seeds = 2}),
              ElementsAre("proteins gcn vanilla cv:10 x20"));
  selection.splits = 2;
  EXPECT_EQ(Select(selection)->at(0).repeats, (std::vector<Repeat>{{0, 0}, {0, 1}}));
}

TEST(SelectionTest, TheFlagsMetricReplacesTheGrids) {
  const std::string grid = WriteGrid(R"({"metric": "macro_f1", "blocks": [
      {"datasets": ["cora"], "models": ["gcn"], "methods": ["mixup"]}]})");
  EXPECT_EQ(Select({.grid = grid})->at(0).metric, Metric::kMacroF1);
  EXPECT_EQ(Select({.grid = grid, .metric = "ROC_AUC"})->at(0).metric, Metric::kRocAuc);
  EXPECT_THAT(Select({.grid = grid, .metric = "roc-auc"}), IsErrorWith("did you mean 'roc_auc'?"));
}

TEST(SelectionTest, FlagsNarrowAGrid) {
  EXPECT_THAT(DescribeCells({.grid = TwoBlocks(),
                             .datasets = {"cs"},
                             .models = {"gat"},
                             .methods = {"mhaug", "vanilla"},
                             .seeds = 4}),
              ElementsAre("cs gat vanilla standard x4", "cs gat mhaug standard x4"));
  EXPECT_THAT(Select({.grid = TwoBlocks(), .datasets = {"cs"}, .methods = {"mixup"}}),
              IsErrorWith("no selected cell has 'mixup'"));
}

TEST(SelectionTest, ASplitNarrowsOrElseReplaces) {
  const std::string grid = WriteGrid(R"({"blocks": [
      {"datasets": ["cora"], "models": ["gcn"], "methods": ["mixup"], "split": "60/20/20"},
      {"datasets": ["cs"], "models": ["gcn"], "methods": ["mixup"]}]})");
  EXPECT_THAT(DescribeCells({.grid = grid, .split = "standard"}),
              ElementsAre("cs gcn mixup standard x3"));
  EXPECT_THAT(DescribeCells({.grid = grid, .split = "10/10/80"}),
              ElementsAre("cora gcn mixup 10/10/80 x3", "cs gcn mixup 10/10/80 x3"));
}

TEST(SelectionTest, AKeyMustMatchSomeSelectedCell) {
  EXPECT_TRUE(Select({.grid = TwoBlocks(), .set = {"heads=2"}}).ok());
  EXPECT_THAT(Select({.grid = TwoBlocks(), .models = {"gcn"}, .set = {"heads=2"}}),
              IsErrorWith("--set: unknown setting 'heads'"));
}

TEST(SelectionTest, TyposGetTheNearestName) {
  EXPECT_THAT(Select({.grid = "quikstart"}), IsErrorWith("did you mean 'quickstart'?"));
  EXPECT_THAT(Select({.grid = "cora"}), IsErrorWith("is a dataset, not a grid"));
  EXPECT_THAT(Select({.datasets = {"citseer"}}), IsErrorWith("did you mean 'citeseer'?"));
  EXPECT_THAT(Select({.datasets = {"cs"}, .methods = {"mh-aug"}}), IsErrorWith("mean 'mhaug'?"));
  EXPECT_THAT(Select({.datasets = {"cs"}, .seeds = 0}), IsErrorWith("--seeds must be"));
}

TEST(SelectionTest, ErrorsNameTheGridFile) {
  EXPECT_THAT(Select({.grid = "absent.json"}), IsErrorWith("absent.json: No such file"));
  EXPECT_THAT(Select({.grid = testing::TempDir()}), IsErrorWith("Is a directory"));
  EXPECT_THAT(Select({.grid = WriteGrid("{")}), IsErrorWith("grid.json: "));
}

TEST(SelectionTest, AllSelectsTheMethodsThatFitEachModel) {
  EXPECT_THAT(
      DescribeCells({.datasets = {"cora", "synthetic_graphs"}, .methods = {"All"}, .seeds = 1}),
      ElementsAre("cora gcn vanilla standard x1", "cora gcn dropedge standard x1",
                  "cora gcn mixup standard x1", "cora gcn mhaug standard x1",
                  testing::StartsWith("synthetic_graphs gcn vanilla")));
  EXPECT_THAT(DescribeCells({.datasets = {"cora"},
                             .models = {"versioned"},
                             .methods = {"all"},
                             .set = {"loader=neighbor"}}),
              ElementsAre("cora versioned vanilla standard x3"));
  EXPECT_THAT(Select({.datasets = {"synthetic_graphs"}, .methods = {"all", "mhaug"}}),
              IsErrorWith("mhaug does not fit gcn"));
  EXPECT_EQ(DescribeCells({.grid = TwoBlocks(), .methods = {"all"}}),
            DescribeCells({.grid = TwoBlocks()}));
}

TEST(SelectionTest, AllSkipsTheMethodsThatDoNotFitTheData) {
  const auto load = [](const std::string& name) -> absl::StatusOr<Dataset> {
    if (name == "cs") return absl::NotFoundError("missing");
    Dataset data;
    data.directed = true;
    return data;
  };
  const std::vector<ExperimentConfig> cells =
      SelectCells({.datasets = {"cora", "cs"}, .methods = {"all"}}, GetTestRegistry(), load)
          .value();
  std::vector<std::string> dropedge_datasets;
  for (const ExperimentConfig& cell : cells) {
    if (cell.method->description.name == "dropedge") dropedge_datasets.push_back(cell.dataset);
  }
  EXPECT_THAT(dropedge_datasets, ElementsAre("cs"));
  EXPECT_EQ(cells.size(), 7);
}

}  // namespace
}  // namespace augbench
