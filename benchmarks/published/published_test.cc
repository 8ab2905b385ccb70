#include "benchmarks/published/published.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "absl/strings/match.h"
#include "benchmarks/grid/experiment_config.h"
#include "benchmarks/grid/grid_loader.h"
#include "benchmarks/grid/selection.h"
#include "benchmarks/runner/runner.h"
#include "benchmarks/store/test_runs.h"
#include "benchmarks/training/registry.h"
#include "datasets/catalog.h"
#include "datasets/synthetic.h"
#include "datasets/synthetic_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(Published, HoldsEveryCellOfThePapers) {
  const auto scores = GetPublishedScores();
  EXPECT_EQ(scores.size(), 415);
  EXPECT_EQ(std::ranges::count(scores, true, &PublishedScore::quoted), 32);
  EXPECT_EQ(std::ranges::count_if(
                scores, [](const auto& published_score) { return !published_score.mean; }),
            9);
}

std::vector<ExperimentConfig> SelectTestCells(const RunSelection& selection) {
  return SelectCells(selection, {GetModelSpecs(), GetMethodSpecs()}).value();
}

const std::vector<PublishedCell>& GetPublishedCells() {
  static const std::vector<PublishedCell> kTables =
      ListPublishedCells({GetModelSpecs(), GetMethodSpecs()}).value();
  return kTables;
}

// Returns the id of the cell's runs if its last candidate is selected.
CellId MakeCellId(ExperimentConfig cell) {
  if (!cell.candidates.empty()) ApplyBestCandidate(ListTrialCells(cell).back(), cell);
  return {.dataset = cell.dataset,
          .split = cell.split.ToString(),
          .metric = FindInCatalog(cell.dataset)->multi_label ? "micro_f1" : "accuracy",
          .model = cell.model->description.name,
          .model_settings = cell.model_settings,
          .method = cell.method->description.name,
          .method_settings = cell.method_settings,
          .search = DescribeSearch(cell)};
}

// Returns the published mean of the first cell, or 0 if there is none.
double FindPublishedMean(const RunSelection& selection) {
  const PublishedScore* published_score =
      FindPublishedScore(MakeCellId(SelectTestCells(selection).front()), GetPublishedCells());
  return published_score == nullptr ? 0 : published_score->mean.value_or(0);
}

TEST(Tables, EveryPublishedScoreRoundTripsThroughItsCell) {
  EXPECT_EQ(GetPublishedCells().size(), 415);
  for (const PublishedScore& published_score : GetPublishedScores()) {
    SCOPED_TRACE(published_score.table + " " + published_score.dataset + " " +
                 published_score.model + " " + published_score.method);
    const auto found =
        std::ranges::find(GetPublishedCells(), &published_score, &PublishedCell::published_score);
    ASSERT_NE(found, GetPublishedCells().end());
    const PublishedScore* match = FindPublishedScore(MakeCellId(found->cell), GetPublishedCells());
    ASSERT_NE(match, nullptr);
    EXPECT_EQ(match->mean, published_score.mean);
  }
}

TEST(Tables, HaveThePublishedRepeats) {
  std::map<std::string, size_t> by_table = {{"1", 10},   {"S3", 10}, {"S4", 10},  {"3", 1000},
                                            {"5", 500},  {"6", 20},  {"7", 1000}, {"8", 1000},
                                            {"9", 1000}, {"10", 500}};
  const std::map<std::string, size_t> by_dataset = {
      {"flickr", 100}, {"yelp", 100}, {"amazon", 100}, {"ogbn_arxiv", 3}};
  for (const auto& [published_score, cell] : GetPublishedCells()) {
    EXPECT_EQ(cell.repeats.size(), by_dataset.contains(cell.dataset)
                                       ? by_dataset.at(cell.dataset)
                                       : by_table[published_score->table]);
  }
  // Includes the table's empty cells, and vanilla at both budgets on three datasets.
  EXPECT_EQ(SelectTestCells({.grid = "mhaug_table1"}).size(), 11 * 3 * 5 + 3 * 3);
}

TEST(Tables, MatchACutDownProtocol) {
  EXPECT_EQ(
      FindPublishedMean({.grid = "mixup_table3", .datasets = {"cora"}, .methods = {"dropedge"}}),
      89.2);
  EXPECT_EQ(FindPublishedMean({.grid = "mixup_table6", .datasets = {"cora"}, .split = "40/30/30"}),
            86.8);
  EXPECT_EQ(FindPublishedMean({.datasets = {"cora"}}), 81.54);
  EXPECT_EQ(FindPublishedMean({.datasets = {"dd"}, .models = {"gin"}}), 75.4);
  EXPECT_EQ(FindPublishedMean({.grid = "mixup_table4", .models = {"graphsaint_gcn"}}), 51.1);
  EXPECT_EQ(FindPublishedMean(
                {.grid = "mhaug_table_s4", .datasets = {"cora_full"}, .split = "per_class:20"}),
            59.99);
  EXPECT_EQ(FindPublishedMean({.datasets = {"photo"}, .methods = {"mhaug"}}), 90.87);
}

TEST(Tables, MatchNothingElse) {
  EXPECT_EQ(FindPublishedMean({.grid = "mixup_table3", .preset = "smoke"}), 0);
  EXPECT_EQ(FindPublishedMean({.grid = "mixup_table3", .set = {"layers=9"}}), 0);
  EXPECT_EQ(FindPublishedMean({.datasets = {"cora"}, .split = "60/20/20"}), 0);
  EXPECT_EQ(FindPublishedMean({.datasets = {"cora"}, .set = {"hidden=16"}}), 0);
  EXPECT_EQ(FindPublishedMean({.datasets = {"cora"}, .methods = {"mhaug"}, .set = {"epochs=2000"}}),
            0);
  EXPECT_EQ(FindPublishedMean({.datasets = {"pubmed"}}), 0);
  CellId wider = MakeCellId(SelectTestCells({.grid = "mixup_table3"}).front());
  wider.search.candidates["layers"].emplace_back(31);
  EXPECT_EQ(FindPublishedScore(wider, GetPublishedCells()), nullptr);
}

TEST(Tables, IdentifyTruncatedRuns) {
  const PublishedCell& table =
      *std::ranges::find_if(GetPublishedCells(), [](const PublishedCell& each) {
        return each.published_score->dataset == "dd" && each.published_score->model == "gin";
      });
  const auto match = [&](const std::string& setting) {
    return MatchProtocol(
        table,
        MakeCellId(SelectTestCells({.datasets = {"dd"}, .models = {"gin"}, .set = {setting}})[0]));
  };
  EXPECT_EQ(match("epochs=349"), ProtocolMatch::kTruncated);
  EXPECT_EQ(match("epochs=350"), ProtocolMatch::kFull);
  EXPECT_EQ(match("epochs=351"), ProtocolMatch::kNone);
  EXPECT_EQ(match("hidden=8"), ProtocolMatch::kNone);
}

// Plans the cells on small generated data of each dataset's kind.
Plan MakeSyntheticPlan(std::vector<ExperimentConfig> cells) {
  const auto load = [](const std::string& name) {
    const CatalogEntry& entry = *FindInCatalog(name);
    if (entry.task() == TaskKind::kGraphs) return GenerateGraphSet(40);
    Dataset data = GenerateDataset({.nodes = 200, .classes = 3, .features = 40});
    if (entry.multi_label) {
      std::vector<uint8_t> sets;
      for (const int32_t label : std::exchange(data.labels, {}))
        sets.insert(sets.end(), {label == 0, label > 0, label > 1});
      data.label_sets = std::move(sets);
    }
    return data;
  };
  return MakePlan(std::move(cells), {.load = load}).value();
}

TEST(Tables, LaterOnesReuseTheTrialsOfTheFirst) {
  const auto trials = [](const std::string& grid, const std::string& preset) {
    std::set<std::string> keys;
    for (const PlannedCell& cell :
         MakeSyntheticPlan(SelectTestCells({.grid = grid, .seeds = 1, .preset = preset})).cells) {
      if (cell.record.method != "mixup_one_stage" && !cell.record.method.starts_with("mhaug_no_") &&
          cell.record.role == Role::kTrial) {
        for (const PlannedRun& run : cell.runs) keys.insert(run.key);
      }
    }
    return keys;
  };
  for (const std::string preset : {"quick", "paper"}) {
    EXPECT_TRUE(
        std::ranges::includes(trials("mhaug_table1", preset), trials("mhaug_table_s3", preset)));
    std::set<std::string> first = trials("mixup_table3", preset);
    first.merge(trials("mixup_table4", preset));
    for (const char* grid : {"mixup_table6", "mixup_table8", "mixup_table9"}) {
      const std::set<std::string> later = trials(grid, preset);
      EXPECT_TRUE(!later.empty() && std::ranges::includes(first, later)) << grid << " " << preset;
    }
  }
}

TEST(Tables, EveryDistinctCellRunsAtSmoke) {
  std::vector<ExperimentConfig> cells;
  for (const std::string& grid : ListBuiltInGrids()) {
    if (!absl::StrContains(grid, "_table")) continue;
    for (ExperimentConfig& cell : SelectTestCells({.grid = grid, .preset = "smoke"})) {
      // One name for each kind of data, so that equal settings are trained once.
      const CatalogEntry& entry = *FindInCatalog(cell.dataset);
      cell.dataset = entry.multi_label                   ? "yelp"
                     : entry.task() == TaskKind::kGraphs ? kSyntheticGraphsName
                                                         : kSyntheticName;
      cell.repeats.resize(1);
      cells.push_back(std::move(cell));
    }
  }
  Plan plan = MakeSyntheticPlan(std::move(cells));
  Store store = MakeTempStore({});
  const Failures failures = RunPlan(plan, OpenTrainers("cpu").value(), store, {}).value();
  for (const auto& [position, failed] : failures) {
    const RunRecord& cell = plan.cells[position].record;
    ADD_FAILURE() << cell.model << " " << cell.method << ": " << failed.cause;
  }
  EXPECT_THAT(plan.cells, testing::Each(testing::Field(&PlannedCell::open, false)));
}

TEST(Registry, NoPairThatFitsDeclaresTheSameOption) {
  for (const ModelSpec& model : GetModelSpecs()) {
    for (const MethodSpec& method : GetMethodSpecs()) {
      if (!CheckCompatible(model, method).ok()) continue;
      ExperimentConfig cell = {.model = &model, .method = &method};
      EXPECT_EQ(ResolveCell({}, cell), absl::OkStatus());
    }
  }
}

TEST(Registry, APairThatDoesNotFitIsRejected) {
  const RunSelection incompatible = {
      .datasets = {"cora"}, .models = {"gcn", "gmnn"}, .methods = {"vanilla", "mixup"}};
  EXPECT_THAT(SelectCells(incompatible, {GetModelSpecs(), GetMethodSpecs()}).status().message(),
              testing::HasSubstr("gmnn"));
}

}  // namespace

}  // namespace augbench
