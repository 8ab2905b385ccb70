#include "benchmarks/stats/cell_results.h"

#include <cmath>
#include <functional>
#include <random>

#include "benchmarks/store/test_runs.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(Cells, PoolSeedsAndSplitsButNoTrials) {
  std::vector<RunRecord> runs = MakeFakeRuns("vanilla", {80, 82, 0, 99});
  runs[1].split_hash = "another";
  runs[2].status = RunStatus::kFailed;
  runs[3].role = Role::kTrial;
  const std::vector<CellResult> cells = ReadCells(MakeTempStore({runs})).value();
  ASSERT_EQ(cells.size(), 1);
  EXPECT_EQ(cells[0].scores, (Scores{{{"split", 0}, 80}, {{"another", 1}, 82}}));
  EXPECT_EQ(CountFailedRuns(cells[0]), 1);
}

Design InferTestDesign(const std::string& dataset, const std::string& split, double graphs) {
  return InferDesign({.id = {.dataset = dataset, .split = split}, .split_indices = {{"hash", 3}}},
                     {.figures = {{"graphs", graphs}, {"classes", 2}}});
}

TEST(InferDesign, CorrectsForSetsOfGraphsAlone) {
  EXPECT_NEAR(InferTestDesign("./own", "cv:5", 400).test_ratio, 1.0 / 4, 1e-12);
  EXPECT_NEAR(InferTestDesign("proteins", "standard", 1113).test_ratio, 1.0 / 9, 1e-12);
  EXPECT_NEAR(InferTestDesign("./own", "labelled:60", 400).test_ratio, 40.0 / 60, 1e-12);
  EXPECT_NEAR(InferTestDesign("./own", "50/20/30", 400).test_ratio, 30.0 / 70, 1e-12);
  EXPECT_NEAR(InferTestDesign("./own", "per_class:20", 400).test_ratio, 3, 1e-12);
  EXPECT_EQ(InferTestDesign("./own", "holdout", 400).test_ratio, 0);
  EXPECT_EQ(InferTestDesign("cora", "60/20/20", 0).test_ratio, 0);
}

TEST(InferDesign, GroupsSeedsThatRedrawTheValidationSet) {
  EXPECT_EQ(InferTestDesign("./own", "cv:5", 400).outer_splits.at("hash"), 3);
  EXPECT_EQ(InferTestDesign("./own", "labelled:60", 400).outer_splits.at("hash"), 3);
  EXPECT_TRUE(InferTestDesign("cora", "standard", 0).outer_splits.empty());
}

RunRecord MakeRunWithEpochs(const std::string& method, int64_t epochs) {
  RunRecord run = MakeFakeRun(method, 0, 80);
  run.model_settings["epochs"] = epochs;
  return run;
}

TEST(FindReference, NeverPoolsOrComparesAcrossConditions) {
  const std::vector<std::function<void(RunRecord&)>> changes = {
      [](RunRecord& run) { run.dataset = "other"; },
      [](RunRecord& run) { run.data_hash = "other"; },
      [](RunRecord& run) { run.split = "60/20/20"; },
      [](RunRecord& run) { run.metric = "f1_micro"; },
      [](RunRecord& run) { run.device = "cuda"; },
      [](RunRecord& run) { run.results_version = 2; },
      [](RunRecord& run) { run.model = "gat"; },
      [](RunRecord& run) { run.model_settings["lr"] = 0.1; },
  };
  std::vector<RunRecord> runs = {MakeFakeRun("vanilla", 0, 80), MakeFakeRun("mixup", 0, 80),
                                 MakeFakeRun("mixup", 1, 80)};
  runs.back().method_settings["alpha"] = 2.0;
  for (const auto& change : changes) change(runs.emplace_back(MakeFakeRun("mixup", 1, 80)));
  const std::vector<CellResult> cells = ReadCells(MakeTempStore({runs})).value();
  EXPECT_EQ(cells.size(), runs.size());
  int compared = 0;
  for (const CellResult& cell : cells) compared += FindReference(cell.id, cells) != nullptr ? 1 : 0;
  EXPECT_EQ(compared, 2);
}

TEST(FindReference, PrefersEqualEpochsThenTheMost) {
  std::vector<RunRecord> runs = {MakeRunWithEpochs("vanilla", 5), MakeRunWithEpochs("vanilla", 200),
                                 MakeRunWithEpochs("vanilla", 2000),
                                 MakeRunWithEpochs("vanilla", 7000)};
  runs.back().status = RunStatus::kFailed;
  const std::vector<CellResult> cells = ReadCells(MakeTempStore({runs})).value();
  CellId id = cells[0].id;
  id.method = "mhaug";
  for (const auto& [epochs, expected] : {std::pair(200, 200), std::pair(7000, 2000)}) {
    id.model_settings["epochs"] = epochs;
    EXPECT_EQ(GetMaxEpochs(FindReference(id, cells)->id.model_settings), expected);
  }
}

TEST(FindReference, PrefersACellWithSeveralRunsToOneLongRun) {
  std::vector<RunRecord> runs = {MakeRunWithEpochs("dropedge", 100),
                                 MakeRunWithEpochs("vanilla", 300)};
  for (const int64_t seed : {0, 1, 2}) {
    RunRecord& run = runs.emplace_back(MakeFakeRun("vanilla", seed, 80));
    run.model_settings["epochs"] = 200;
  }
  const std::vector<CellResult> cells = ReadCells(MakeTempStore({runs})).value();
  EXPECT_EQ(GetMaxEpochs(FindReference(cells[0].id, cells)->id.model_settings), 200);
}

TEST(FindReference, PrefersTheSameSearchWhateverEachChose) {
  const auto deep = [](const std::string& method, int64_t layers, const Search& search) {
    RunRecord run = MakeFakeRun(method, 0, 80);
    run.model_settings["layers"] = layers;
    run.search = search;
    return run;
  };
  const Search search = {{{"layers", {2, 3, 4}}}, "2 seeds"};
  RunRecord dropedge = deep("dropedge", 4, search);
  dropedge.method_settings["drop"] = 0.5;
  dropedge.search.candidates["drop"] = {0.1, 0.5};
  const std::vector<CellResult> cells =
      ReadCells(MakeTempStore(
                    {{dropedge, deep("mixup", 4, {}), deep("vanilla", 2, search),
                      deep("vanilla", 3, {search.candidates, "9 seeds"}), deep("vanilla", 4, {})}}))
          .value();
  EXPECT_EQ(FindReference(cells[0].id, cells), &cells[2]);
  EXPECT_EQ(FindReference(cells[1].id, cells), &cells[4]);
}

TEST(FindReference, GivesAnImportedMethodItsOwnVanillaFirst) {
  const auto imported = [](const std::string& method, const std::string& source) {
    RunRecord run = MakeFakeRun(method, 0, 80);
    run.source = source;
    run.model_settings.clear();
    return run;
  };
  const std::vector<CellResult> cells =
      ReadCells(MakeTempStore({{imported("a", "pyg"), imported("b", "dgl"), MakeFakeRun("c", 0, 80),
                                imported("vanilla", "pyg"), MakeFakeRun("vanilla", 0, 80)}}))
          .value();
  EXPECT_EQ(FindReference(cells[0].id, cells), &cells[3]);
  EXPECT_EQ(FindReference(cells[1].id, cells), &cells[4]);
  EXPECT_EQ(FindReference(cells[2].id, cells), &cells[4]);
  EXPECT_EQ(FindReference(cells[2].id, cells, "a"), &cells[0]);
  EXPECT_EQ(FindReference(cells[2].id, std::span(cells).first(4)), nullptr);
}

TEST(FindReference, SetsAGraphModelBesideTheMlp) {
  RunRecord mlp = MakeFakeRun("vanilla", 0, 70);
  mlp.model = "mlp";
  const std::vector<CellResult> cells =
      ReadCells(MakeTempStore({{MakeFakeRun("vanilla", 0, 80), mlp}})).value();
  EXPECT_EQ(FindReference(cells[0].id, cells), &cells[1]);
  EXPECT_EQ(FindReference(cells[1].id, cells), nullptr);
}

RunRecord MakeRunWithCurve(const std::vector<float>& validation, const Settings& settings = {}) {
  return {.model_settings = settings, .outcome = {.curves = {{"validation", validation}}}};
}

// Counts how many of 200 cells of 10 runs are undertrained. Each run converges to 80 with
// `time_constant`, under autocorrelated noise like that of MH-Aug's chain.
int CountUndertrainedCells(int updates, double time_constant, double noise) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  std::normal_distribution<double> normal(0, noise);
  int count = 0;
  for (int cell = 0; cell < 200; ++cell) {
    std::vector<RunRecord> runs(10);
    for (RunRecord& run : runs) {
      std::vector<float>& curve = run.outcome.curves["validation"];
      double drift = 0;
      for (int update = 1; update <= updates; ++update) {
        drift = 0.9 * drift + 0.44 * normal(random);
        curve.push_back(static_cast<float>(80 - 60 * std::exp(-update / time_constant) + drift));
      }
    }
    count += IsUndertrained(runs) ? 1 : 0;
  }
  return count;
}

TEST(IsUndertrained, HasLowFalsePositiveRateOnANoisyPlateau) {
  EXPECT_LE(CountUndertrainedCells(200, 10, 1), 2);
  EXPECT_LE(CountUndertrainedCells(200, 10, 5), 10);
}

TEST(IsUndertrained, FlagsARiseUnderNoise) { EXPECT_GE(CountUndertrainedCells(200, 70, 1), 198); }

TEST(IsUndertrained, FlagsRunsTooShortToEvaluate) {
  EXPECT_EQ(CountUndertrainedCells(5, 0.1, 0.01), 200);
}

TEST(IsUndertrained, ComparesAFewEpochsOfManyBatches) {
  const Settings batched = {{"batches", 0}};
  EXPECT_FALSE(IsUndertrained(std::vector{MakeRunWithCurve({60, 70, 71, 71, 71}, batched)}));
  EXPECT_TRUE(IsUndertrained(std::vector{MakeRunWithCurve({60, 65, 68, 70, 71}, batched)}));
}

TEST(IsUndertrained, IgnoresARecoveryAndAMinority) {
  std::vector<float> recovering(100, 80);
  std::fill(recovering.begin() + 60, recovering.begin() + 80, 70);
  const RunRecord no_updates;
  EXPECT_FALSE(IsUndertrained(std::vector{MakeRunWithCurve(recovering), no_updates}));
  EXPECT_TRUE(IsUndertrained(std::vector{MakeRunWithCurve(recovering), no_updates, no_updates}));
}

TEST(DropCurves, KeepsTheUndertrainedFlag) {
  for (const bool rising : {false, true}) {
    std::vector<float> curve(100, 80);
    if (rising) curve.back() = 100;
    const RunRecord brief = DropCurves(MakeRunWithCurve(curve));
    EXPECT_TRUE(brief.outcome.curves.empty());
    EXPECT_EQ(IsUndertrained({&brief, 1}), rising);
    EXPECT_EQ(DropCurves(brief), brief);
  }
}

}  // namespace

}  // namespace augbench
