#include "reports/report.h"

#include <fstream>
#include <set>

#include "benchmarks/store/test_runs.h"
#include "gmock/gmock.h"
#include "gnn/base/file.h"
#include "gtest/gtest.h"
#include "reports/plots/method_palette.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using Runs = std::vector<RunRecord>;

Runs MakeImported(Runs runs) {
  for (RunRecord& run : runs) {
    run.source = "pyg";
    run.model_settings.clear();
    run.outcome.curves.clear();
  }
  return runs;
}

Runs WithField(Runs runs, std::string RunRecord::* field, const std::string& value) {
  for (RunRecord& run : runs) run.*field = value;
  return runs;
}

Runs WithDataset(const Runs& runs, const std::string& dataset) {
  return WithField(WithField(runs, &RunRecord::dataset, dataset), &RunRecord::data_hash, dataset);
}

class Report : public ::testing::Test {
 protected:
  absl::Status Write(const std::vector<Runs>& groups) {
    const auto defaults = [](const std::string& dataset, auto&&... /*names*/) {
      return Settings{{"epochs", 200}, {"lr", dataset == "pubmed" ? 0.5 : 0.01}};
    };
    const auto published = [](const CellId& id) {
      static const PublishedScore kFigure = {.mean = 81.54, .deviation = 0.76};
      return id.method == kVanilla ? &kFigure : nullptr;
    };
    Store store = MakeTempStore(groups);
    EXPECT_EQ(store.PutDataset(data), absl::OkStatus());
    return WriteReport(store, {defaults, published, against}, directory, {}, filter);
  }

  std::string RenderPage(const std::vector<Runs>& groups) {
    EXPECT_EQ(Write(groups), absl::OkStatus());
    return ReadFile(directory / "README.md").value();
  }

  std::set<fs::path> ListFiles() const { return {fs::directory_iterator(directory), {}}; }

  std::string ReadLatex() const { return ReadFile(directory / "tables.tex").value(); }

  RunFilter filter;
  std::string against = kVanilla;
  DatasetRecord data = {.hash = "data", .name = "cora"};
  const fs::path directory = MakeTempDirectory() / "report";
  const Runs vanilla = MakeFakeRuns("vanilla", {80, 81, 82});
};

TEST_F(Report, ShowsScoresDifferencesAndFailures) {
  Runs mhaug = MakeFakeRuns("mhaug", {84, 85.5, 87, 0});
  for (RunRecord& run : mhaug) {
    run.outcome.diagnostics = {{"accepted", 50}, {"edge_ratio", 0.3}, {"node_ratio", 0.7}};
    run.outcome.curves["epoch"].resize(50);
  }
  mhaug[1].outcome.flags = {"few updates"};
  mhaug[3].status = RunStatus::kFailed;
  mhaug[3].error = "out of\nmemory";
  const std::string page = RenderPage({vanilla, mhaug});
  for (const char* line : {
           "| gcn | vanilla | 81.00 ± 1.00<br><sub>n = 3</sub><br><sub>published 81.54 ± 0.76",
           "| cora | gcn | mhaug | **helps** | +4.50 [+3.26, +5.74]<br><sub>3 seeds on this ",
           "split</sub> | 0.004 | 1.0×<br>",
           "n = 3, 1 failed, 1 flagged",
           "| **+4.50 [+3.26, +5.74]**<br>helps<br><sub>3 seeds on this split</sub> |",
           "| gcn | mhaug | 0.25 s |",
           "updates in 25.0% of epochs (50 of 200)<br>accepted 50<br>",
           R"(edge\_ratio 0.3<br>node\_ratio 0.7 |)",
           "![Figure: chain]",
           "| cora | gcn | mhaug | 1 | 3 | out of memory |",
           "| cora | gcn | mhaug | 1 | 1 | few updates |",
       }) {
    EXPECT_THAT(page, HasSubstr(line));
  }
}

TEST_F(Report, ShowsFinalsWithWhatTheirSearchChose) {
  const auto searched = [](Runs runs, double lr) {
    for (RunRecord& run : runs) {
      run.model_settings["lr"] = lr;
      run.search = {{{"lr", {0.1, 0.2}}}, "2 seeds of standard"};
    }
    return runs;
  };
  Runs trials = MakeFakeRuns("mixup", {12.34, 0});
  for (RunRecord& run : trials) run.role = Role::kTrial;
  trials[1].status = RunStatus::kFailed;
  trials[1].error = "no memory";
  const std::string page =
      RenderPage({MakeFakeRuns("vanilla", {70, 71, 72}), searched(vanilla, 0.1),
                  searched(MakeFakeRuns("mixup", {84, 85.5, 87}), 0.2), trials});
  for (const char* line : {
           "| gcn | vanilla | 71.00 ± 1.00",
           "| gcn | vanilla | 81.00 ± 1.00",
           "| gcn | mixup | 85.50 ± 1.50<br><sub>n = 3</sub><br><sub>lr=0.2 (best of 2)</sub> |",
           "**+4.50 [+3.26, +5.74]**<br>helps<br><sub>3 seeds on this split, vanilla at lr=0.1",
           R"(| gcn | mixup | lr=0.1\|0.2<br><sub>2 seeds of standard</sub> |)",
           "| cora | gcn | mixup | – | 1 | no memory |",
       }) {
    EXPECT_THAT(page, HasSubstr(line));
  }
  EXPECT_THAT(page, Not(HasSubstr("12.34")));
}

TEST_F(Report, EqualSettingsShareARowWhateverTheDefaults) {
  Runs other = vanilla;
  for (RunRecord& run : other) run.dataset = "pubmed";
  EXPECT_THAT(RenderPage({vanilla, other}),
              HasSubstr("| gcn | vanilla (lr=0.01) | 0.25 s | 0.25 s |"));
}

TEST_F(Report, SeparatesRunsThatCannotBePooled) {
  Runs runs = vanilla;
  runs[1].data_hash = "edited";
  runs[2].results_version = 2;
  const std::string page = RenderPage({runs});
  EXPECT_THAT(page, HasSubstr("| cora (data data) | cora (data edited) |"));
  EXPECT_THAT(page, HasSubstr("## Test accuracy, standard split, on cpu, results version 2"));
}

TEST_F(Report, NamesStayText) {
  const std::string odd = "=a|<b>&_\x01[x](y)";
  data.class_sizes = {1, 3};
  data.class_names = {odd, "b"};
  data.notes = {odd};
  against = odd;
  const std::string page = RenderPage({vanilla, MakeFakeRuns(odd, {80, 82, 85})});
  EXPECT_THAT(page,
              HasSubstr(R"(| Labels | =a\|&lt;b&gt;&amp;\_ [x]\(y): 1 (25.0%); b: 3 (75.0%) |)"));
  EXPECT_THAT(page, HasSubstr(R"(| How it was read | =a\|&lt;b&gt;&amp;\_ [x]\(y) |)"));
  ASSERT_EQ(ListFiles().size(), 6);
  for (const fs::path& file : ListFiles()) {
    if (file.extension() == ".json") continue;  // data, not markup
    const std::string text = ReadFile(file).value();
    EXPECT_THAT(text, HasSubstr(file.extension() == ".tex"
                                    ? R"(=a\textbar{}\textless{}b\textgreater{}\&\_ {[}x](y))"
                                    : "&lt;b&gt;&amp;"));
    EXPECT_THAT(text, Not(HasSubstr("<b>")));
  }
}

TEST_F(Report, CorrectsForItsComparisonsAndRanksAcrossDatasets) {
  // Alone, mixup's p would be 0.020.
  std::vector<Runs> groups = {vanilla, MakeFakeRuns("mixup", {81.5, 83, 84.5}),
                              MakeFakeRuns("uda", {79, 82, 81})};
  for (int i = 0; i < 3; ++i) {
    groups.push_back(groups[i]);
    for (RunRecord& run : groups.back()) run.dataset = run.data_hash = "citeseer";
  }
  const std::string page = RenderPage(groups);
  EXPECT_THAT(page, HasSubstr("| mixup | 0 | 0 | 2 | 0 |"));
  EXPECT_THAT(page, HasSubstr("| mixup | no evidence | +2.00 [+0.76, +3.24]"));
  EXPECT_THAT(page,
              HasSubstr("| gcn | mixup | 1.00 of 3 | 2 |\n| gcn | vanilla | 2.00 of 3 | 2 |"));
}

TEST_F(Report, CountsTheSameRunsOnce) {
  std::vector<Runs> groups;
  for (const auto& [name, draws] : {std::pair{"./a", 3}, {"./a", 4}, {"b/a", 4}}) {
    for (Runs runs : {vanilla, MakeFakeRuns("mixup", {81.5, 83, 84.5})}) {
      for (RunRecord& run : runs) {
        run.dataset = name;
        run.search = {{{"lr", {0.01, 0.2}}}, "1 seed", draws};
      }
      groups.push_back(runs);
    }
  }
  const std::string page = RenderPage(groups);
  EXPECT_THAT(page, HasSubstr("</sub> | 0.020 |"));
  EXPECT_EQ(page.find("| mixup | **helps**"), page.rfind("| mixup | **helps**"));
  EXPECT_THAT(page, Not(HasSubstr("Mean ranks")));
}

TEST_F(Report, ComparesWithAnyStoredMethod) {
  const std::vector<Runs> groups = {vanilla, MakeFakeRuns("mixup", {84, 85.5, 87})};
  against = "Mixup";
  EXPECT_THAT(RenderPage(groups), HasSubstr("| vanilla | **hurts** | -4.50 [-5.74, -3.26]"));
  against = "mixp";
  EXPECT_THAT(Write(groups).message(), HasSubstr("'mixp' to compare with; it has mixup, vanilla"));
}

TEST_F(Report, DoesNotCreditAnImportedMethodWithItsFramework) {
  const Runs mine = MakeImported(MakeFakeRuns("mine", {84, 85.5, 87}));
  const std::string page =
      RenderPage({vanilla, mine, MakeImported(MakeFakeRuns("vanilla", {85, 85, 86.5}))});
  EXPECT_THAT(page, HasSubstr("imported from pyg | no evidence | +0.00 "));
  EXPECT_THAT(page, HasSubstr("imported from pyg | 85.50 ± 0.87<br><sub>n = 3</sub> |"));
  EXPECT_THAT(RenderPage({vanilla, mine}), HasSubstr("**helps**<br><sub>includes the frameworks'"));
}

TEST_F(Report, RanksAndTestsAnImportedMethodByItsGain) {
  // The gains are 4, 4.5, 5 for mixup, and 1, 2, 3 for the imported method, whose scores are
  // higher.
  const std::vector<Runs> groups = {
      vanilla, MakeFakeRuns("mixup", {84, 85.5, 87}), WithDataset(vanilla, "citeseer"),
      WithField(MakeImported(MakeFakeRuns("vanilla", {90, 88, 89})), &RunRecord::dataset, "./copy"),
      WithField(MakeImported(MakeFakeRuns("mine", {91, 90, 92})), &RunRecord::dataset, "./copy")};
  // The differences -3, -2.5, -2 have t = -8.66 with 2 degrees of freedom.
  const std::string test_row =
      "| cora | gcn | mine, imported from pyg | mixup | -2.50 [-3.74, -1.26]<br><sub>3 seeds on "
      "this split</sub> | 0.013 | **worse** |";
  const std::string page = RenderPage(groups);
  EXPECT_THAT(page, HasSubstr(test_row));
  EXPECT_THAT(page, HasSubstr("| gcn | mixup | 1.00 of 3 | +4.50 | cora |\n"
                              "| gcn | mine, imported from pyg | 2.00 of 3 | +2.00 | cora |\n"
                              "| gcn | vanilla | 3.00 of 3 | +0.00 | cora |\n"));
  EXPECT_THAT(ReadLatex(), HasSubstr(R"(0.013 & \textbf{worse})"));

  against = "mixup";
  filter.methods = {"mine", "mixup"};
  EXPECT_THAT(RenderPage(groups), HasSubstr(test_row));
}

TEST_F(Report, DoesNotRankAnImportedMethodWithoutItsOwnVanilla) {
  const std::string page = RenderPage({vanilla, MakeFakeRuns("mixup", {84, 85.5, 87}),
                                       MakeImported(MakeFakeRuns("mine", {91, 90, 92}))});
  EXPECT_THAT(page, Not(HasSubstr("by gain")));
  EXPECT_THAT(page, Not(HasSubstr("against the baselines")));
  EXPECT_THAT(ReadLatex(), HasSubstr(R"(\textbf{91.00\,$\pm$\,1.00} \\)"));
}

TEST_F(Report, WritesOneLatexTablePerMetric) {
  const Runs mixup = MakeFakeRuns("mixup", {84, 85.5, 87});
  const auto on_other_split = [](const Runs& runs) {
    return WithField(WithDataset(runs, "/home/me/shop.npz"), &RunRecord::split, "60/20/20");
  };
  ASSERT_TRUE(Write({vanilla, mixup, on_other_split(vanilla),
                     on_other_split(MakeFakeRuns("mixup", {76, 76.5, 77})),
                     WithField(vanilla, &RunRecord::metric, "macro_f1")})
                  .ok());
  for (
      const char* part : {
          R"(\label{tab:test-accuracy})",
          R"(\label{tab:test-macro-f1})",
          "over 3 runs with the standard split.",
          R"(shop \\ (60/20/20)\end{tabular} & )",
          R"(gcn & vanilla & \textbf{81.00\,$\pm$\,1.00} & 81.00\,$\pm$\,1.00 \\)",
          R"(mixup & 76.50\,$\pm$\,0.50$^{\downarrow}$ & \textbf{85.50\,$\pm$\,1.50$^{\uparrow}$})",
      }) {
    EXPECT_THAT(ReadLatex(), HasSubstr(part));
  }
}

TEST_F(Report, ShowsAPathOnlyInTheDatasetDescription) {
  data.name = "/home/me/shop.npz";
  const std::string page = RenderPage(
      {WithField(vanilla, &RunRecord::dataset, data.name),
       WithField(MakeFakeRuns("mixup", {84, 85.5, 87}), &RunRecord::dataset, data.name)});
  EXPECT_THAT(page, HasSubstr("### shop\n"));
  EXPECT_THAT(page, HasSubstr("| Path | /home/me/shop.npz |"));
  EXPECT_EQ(page.find("/home"), page.rfind("/home"));
  for (const fs::path& file : ListFiles()) {
    if (file.extension() != ".svg" && file.extension() != ".tex") continue;
    EXPECT_THAT(*ReadFile(file), Not(HasSubstr("/home")));
  }
}

TEST_F(Report, AFilterKeepsTheReference) {
  const Runs mixup = MakeFakeRuns("mixup", {84, 85.5, 87});
  const std::vector<Runs> groups = {vanilla, mixup, MakeFakeRuns("uda", {79, 82, 81}),
                                    WithDataset(mixup, "citeseer"),
                                    WithField(vanilla, &RunRecord::model, "mlp")};
  filter = {.datasets = {"Cora"}, .methods = {"mixup"}};
  const std::string page = RenderPage(groups);
  EXPECT_THAT(page, HasSubstr("Filtered to cora; mixup"));
  EXPECT_THAT(page, HasSubstr("| cora | gcn | mixup | **helps** | +4.50 "));
  for (const char* name : {"uda", "citeseer", "mlp"}) EXPECT_THAT(page, Not(HasSubstr(name)));
  filter.models = {"gat"};
  EXPECT_THAT(Write(groups).message(), HasSubstr("model 'gat'; it has gcn, mlp"));
}

TEST_F(Report, AMethodHasOneColorInEveryFigure) {
  const Runs uda = MakeFakeRuns("uda", {84, 85.5, 87});
  const auto on_other_split = [](const Runs& runs) {
    return WithField(runs, &RunRecord::split, "60/20/20");
  };
  ASSERT_TRUE(Write({vanilla, MakeFakeRuns("dropedge", {79, 82, 81}), uda, on_other_split(vanilla),
                     on_other_split(uda)})
                  .ok());
  const std::string color(MethodPalette({"dropedge", "uda", "vanilla"}).GetStroke("uda").color);
  int figure_count = 0;
  for (const fs::path& file : ListFiles()) {
    if (file.extension() != ".svg") continue;
    ++figure_count;
    EXPECT_THAT(*ReadFile(file), HasSubstr(color)) << file;
  }
  EXPECT_EQ(figure_count, 6);
}

TEST_F(Report, ComputesStandardDeviationsOverFolds) {
  Runs runs = MakeFakeRuns("vanilla", {60, 80, 70, 74});
  for (RunRecord& run : runs) {
    run.split = "cv:2";
    run.split_index = run.seed / 2;
    run.split_hash = std::to_string(run.seed);
  }
  EXPECT_THAT(RenderPage({runs}), HasSubstr("71.00 ± 1.41<br><sub>n = 4 on 2 folds"));
}

TEST_F(Report, DrawsFlatAndMissingCurves) {
  Runs flat = MakeFakeRuns("flat", {80, 81, 82});
  for (RunRecord& run : flat) run.outcome.curves = {{"validation", {50}}};
  Runs bare = vanilla;
  for (RunRecord& run : bare) run.outcome.curves.clear();
  ASSERT_TRUE(Write({bare, flat}).ok());
  ASSERT_EQ(ListFiles().size(), 5);
  for (const fs::path& file : ListFiles()) EXPECT_THAT(*ReadFile(file), Not(HasSubstr("nan")));
}

TEST_F(Report, ReplacesItsOwnFilesAndNoOthers) {
  ASSERT_TRUE(Write({vanilla, MakeFakeRuns("mixup", {80, 82, 85})}).ok());
  const fs::path copy = directory / "augbench-kept.svg";
  fs::copy_file(*ListFiles().rbegin(), copy);
  const std::string page = RenderPage({vanilla});
  EXPECT_THAT(page, Not(HasSubstr("mixup")));
  EXPECT_EQ(ListFiles().size(), 6);
  for (const fs::path& file : ListFiles()) {
    const bool linked = page.contains(file.filename().string());
    EXPECT_EQ(linked, file.extension() == ".svg" && file != copy) << file;
  }
}

TEST_F(Report, RejectsAForeignOrEditedReadme) {
  for (const std::string& text :
       {RenderPage({vanilla}) + "My notes\n", std::string("# My project")}) {
    std::ofstream(directory / "README.md") << text;
    const std::set<fs::path> before = ListFiles();
    EXPECT_THAT(Write({MakeFakeRuns("mixup", {80})}).message(),
                HasSubstr("did not write this file"));
    EXPECT_EQ(ReadFile(directory / "README.md").value(), text);
    EXPECT_EQ(ListFiles(), before);
  }
}

TEST_F(Report, RejectsForeignTables) {
  fs::create_directories(directory);
  std::ofstream(directory / "tables.tex") << "mine";
  EXPECT_THAT(Write({vanilla}).message(), HasSubstr("tables.tex: augbench did not write"));
  EXPECT_EQ(ListFiles().size(), 1);
}

TEST_F(Report, RejectsAnEmptyStore) {
  EXPECT_THAT(Write({}).message(), HasSubstr("no final runs"));
  EXPECT_FALSE(fs::exists(directory));
}

}  // namespace
}  // namespace augbench
