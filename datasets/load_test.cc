#include "datasets/load.h"

#include "datasets/default_metric.h"
#include "datasets/fingerprint.h"
#include "datasets/formats/shchur.h"
#include "datasets/split.h"
#include "datasets/summary.h"
#include "datasets/synthetic.h"
#include "datasets/testing/fixtures.h"
#include "datasets/testing/sample_files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

DataLocations MakeOfflineLocations(const Files& data = {}) {
  return {.data = CreateTempDirectory(data), .cache = CreateTempDirectory({}), .offline = true};
}

TEST(LoadTest, GeneratesTheBuiltInSetUnderAnySpelling) {
  EXPECT_TRUE(IsDatasetAvailable("synthetic", MakeOfflineLocations()));
  EXPECT_EQ(FetchDataset("synthetic", MakeOfflineLocations()).value(), "");
  EXPECT_EQ(LoadDataset(" Synthetic ", MakeOfflineLocations()).value(), GenerateDataset());
  EXPECT_EQ(GetDatasetCounts(GenerateDataset()), FindInCatalog("synthetic")->counts);
}

TEST(LoadTest, APathNeverTakesACatalogName) {
  fs::current_path(
      CreateTempDirectory({{"cora/own.NPZ", EncodeZip(MakeTinyShchur())}, {"cora/._own.npz", ""}}));
  EXPECT_EQ(ResolveDatasetName("cora").value(), "cora");
  EXPECT_EQ(LoadDataset("cora/", MakeOfflineLocations()).value().name, "./cora");
  EXPECT_EQ(LoadDataset("./cora", MakeOfflineLocations()).value().name, "./cora");
  EXPECT_EQ(LoadDataset(" ./cora//own.NPZ", MakeOfflineLocations()).value().name, "cora/own.NPZ");
  EXPECT_TRUE(IsDatasetAvailable("./cora", MakeOfflineLocations()));
}

TEST(LoadTest, RejectsOtherDataUnderACatalogName) {
  const DataLocations locations =
      MakeOfflineLocations({{"cs/ms_academic_cs.npz", EncodeZip(MakeTinyShchur())}});
  EXPECT_TRUE(IsDatasetAvailable("cs", locations));
  EXPECT_THAT(LoadDataset("cs", locations), FailsWith("ms_academic_cs.npz is damaged"));
}

TEST(LoadTest, ANamedTuSetMayBeUnpackedButMustHaveItsCounts) {
  const DataLocations locations = MakeOfflineLocations({{"dd/DD/DD_A.txt", ""},
                                                        {"dd/DD/DD_graph_indicator.txt", "1\n2"},
                                                        {"dd/DD/DD_graph_labels.txt", "1\n2"}});
  EXPECT_TRUE(IsDatasetAvailable("dd", locations));
  EXPECT_THAT(LoadDataset("dd", locations), FailsWith("has 2 graphs, 2 nodes"));
  EXPECT_EQ(GetTaskKind((locations.data / "dd").string()).value(), TaskKind::kGraphs);
  EXPECT_EQ(LoadDataset((locations.data / "dd").string(), locations).value().examples(), 2);
}

TEST(LoadTest, CoraIsTheSameInEveryLayout) {
  const DataLocations locations{.data = DataLocations::FromEnvironment().data, .offline = true};
  if (!fs::exists(locations.data / "formats/cora_as_ogb")) GTEST_SKIP() << "needs AUGBENCH_DATA";
  const Dataset cora = LoadDataset("cora", locations).value();
  for (const char* layout : {"formats/cora_as_ogb", "formats/cora_as_saint"}) {
    const Dataset other = LoadDataset((locations.data / layout).string(), locations).value();
    EXPECT_EQ(other.graph, cora.graph);
    EXPECT_EQ(other.labels, cora.labels);
    EXPECT_EQ(other.features, cora.features);
  }
  // This file numbers the nodes differently.
  const fs::path npz = locations.data / "formats/cora_shchur.npz";
  EXPECT_EQ(ComputeFingerprint(LoadDataset(npz.string(), locations).value()),
            ComputeFingerprint(ReadShchur(npz).value()));
}

TEST(LoadTest, SaysWhatIsMissing) {
  EXPECT_FALSE(IsDatasetAvailable("cora", MakeOfflineLocations()));
  EXPECT_THAT(LoadDataset("cora", MakeOfflineLocations()), FailsWith("AUGBENCH_OFFLINE"));
  EXPECT_FALSE(IsDatasetAvailable("dd", MakeOfflineLocations()));
  EXPECT_THAT(LoadDataset("croa", MakeOfflineLocations()), FailsWith("one of cora, citeseer"));
  EXPECT_THAT(LoadDataset("", MakeOfflineLocations()), FailsWith("neither an existing path"));
}

TEST(LoadTest, RecognizesAFormatByItsFiles) {
  const auto load = [](const Files& files, const char* inside = "") {
    return LoadDataset((CreateTempDirectory(files) / inside).string(), MakeOfflineLocations());
  };
  EXPECT_THAT(load({{"ind.t.allx", ""}}), FailsWith("ind.t.allx: byte 0: the pickle"));
  EXPECT_THAT(load({{"a.npz", ""}, {"b.npz", ""}}), FailsWith("one of a.npz, b.npz"));
  EXPECT_EQ(load({{"a.npz", EncodeZip(MakeTinyShchur())}, {"edges.csv", ""}}).value().nodes(), 4);
  const Files beside_tables = {{"nodes.csv", "id,label\n1,x\n2,y\n"},
                               {"edges.csv", "u,v\n"},
                               {"a.npz", ""},
                               {"graphs/loss.png", ""}};
  EXPECT_EQ(load(beside_tables).value().nodes(), 2);
  EXPECT_EQ(load(MakeTinyTu({{"T/edges.txt", ""}})).value().nodes(), 4);
  EXPECT_THAT(load({{"a.txt", ""}}), FailsWith("holds no dataset"));
  EXPECT_THAT(load({{"a.csv", ""}, {"b.json", ""}}),
              FailsWith("It holds a.csv, b.json; name the tables with --nodes"));
  EXPECT_THAT(load({{"a.pdf", ""}}, "a.pdf"), FailsWith("expected an npz file"));
}

TEST(LoadTest, DownloadsAnyTuSetByName) {
  const fs::path mirror = CreateTempDirectory({{"tu/My-Set/My-Set.zip", EncodeZip(MakeTinyTu())}});
  const DataLocations locations{.cache = CreateTempDirectory({}),
                                .mirror = "file://" + mirror.string()};
  EXPECT_FALSE(IsDatasetAvailable("tu:My-Set", locations));
  EXPECT_EQ(GetTaskKind("tu:My-Set").value(), TaskKind::kGraphs);
  const Dataset data = LoadDataset("TU:My-Set", locations).value();
  EXPECT_EQ(data.name, "tu:My-Set");
  EXPECT_EQ(data.examples(), 2);
  EXPECT_EQ(GetSplitScheme({}, data).rule.ToString(), "cv:10");
  EXPECT_TRUE(IsDatasetAvailable("tu:My-Set", locations));
  EXPECT_THAT(LoadDataset("tu:AIDS", MakeOfflineLocations()),
              FailsWith("graphkerneldatasets/AIDS.zip"));
  EXPECT_THAT(LoadDataset("tu:../x", MakeOfflineLocations()),
              FailsWith("neither an existing path"));
}

TEST(LoadTest, FlagsNameTheTablesOfADirectory) {
  const fs::path directory =
      CreateTempDirectory({{"a.csv", "id,label\n1,x\n2,y\n"}, {"b.csv", "u,v\n1,2\n"}});
  EXPECT_EQ(GetTaskKind(directory.string()).value(), TaskKind::kNodes);
  const ReadOptions options{.nodes = "a.csv", .edges = "b.csv"};
  EXPECT_EQ(LoadDataset(directory.string(), MakeOfflineLocations(), options)->graph.entries(), 2);
  EXPECT_EQ(LoadDataset((directory / "a.csv").string(), MakeOfflineLocations(), {.edges = "b.csv"})
                ->nodes(),
            2);
  EXPECT_THAT(LoadDataset("synthetic", MakeOfflineLocations(), options),
              FailsWith("do not apply to the named"));
}

TEST(LoadTest, OtherDataCannotPassForCoraFull) {
  EXPECT_THAT(LoadDataset("cora_full", MakeOfflineLocations(
                                           {{"cora_full/cora.npz", EncodeZip(MakeTinyShchur())}})),
              FailsWith("not 62e054f93be00a3d"));
}

TEST(LoadTest, HeterophilousSetsHaveTheirPapersSplitsAndMetrics) {
  const DataLocations locations{.data = DataLocations::FromEnvironment().data, .offline = true};
  for (const auto& [name, metric] :
       {std::pair{"minesweeper", Metric::kRocAuc}, {"chameleon_filtered", Metric::kAccuracy}}) {
    if (!IsDatasetAvailable(name, locations)) GTEST_SKIP() << "needs AUGBENCH_DATA";
    const Dataset data = LoadDataset(name, locations).value();
    EXPECT_EQ(GetSplitScheme({}, data).count, 10);
    EXPECT_EQ(GetSplitScheme({}, *FindInCatalog(name)).count, 10);
    EXPECT_EQ(GetDefaultMetric(data), metric);
    EXPECT_EQ(data.preprocessing.state, nullptr);
  }
}

}  // namespace
}  // namespace augbench
