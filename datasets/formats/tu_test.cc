#include "datasets/formats/tu.h"

#include "datasets/layout.h"
#include "datasets/testing/fixtures.h"
#include "datasets/testing/sample_files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;

absl::StatusOr<Dataset> ReadPublishedTu(const Files& files) {
  return ReadTuAsPublished(FindLayout(CreateTempDirectory(files)).value().files);
}

absl::StatusOr<RawDataset> ReadRawDataset(const Files& files) {
  return ReadTu(FindLayout(CreateTempDirectory(files)).value().files);
}

TEST(TuTest, MatchesAWorkedExample) {
  const Dataset data = ReadPublishedTu(MakeTinyTu()).value();
  EXPECT_EQ(data.graph, SharedCsr(Csr{4, {0, 1, 3, 4, 4}, {1, 0, 2, 1}}));
  EXPECT_THAT(data.graph_starts, ElementsAre(0, 3, 4));
  EXPECT_EQ(std::get<DenseFeatures>(data.features), (DenseFeatures{1, {1, 2, 1, 0}}));
  EXPECT_THAT(data.node_types, ElementsAre());
  EXPECT_THAT(data.labels, ElementsAre(1, 0));
  EXPECT_THAT(data.class_names, ElementsAre("-1", "1"));
}

TEST(TuTest, PutsAttributesBeforeOneHotLabels) {
  const Files files = MakeTinyTu(
      {{"T/T_node_labels.txt", "5\n7\n5\n5\n"}, {"T/T_node_attributes.txt", "0.5\n-2\n0\n1e1\n"}});
  const RawFeatures features = ReadRawDataset(files).value().features;
  ASSERT_EQ(features.size(), 2);
  EXPECT_THAT(features[0].floats, ElementsAre(0.5, 0, 10, -2));
  EXPECT_THAT(features[1].categories, ElementsAre("5", "7"));
  EXPECT_THAT(features[1].codes, ElementsAre(0, 0, 0, 1));

  const Dataset published = ReadPublishedTu(files).value();
  EXPECT_EQ(std::get<DenseFeatures>(published.features),
            (DenseFeatures{3, {1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1}}));
  EXPECT_THAT(published.node_types, ElementsAre(0, 0, 0, 1));
}

TEST(TuTest, KeepsWideOneHotLabelsSparse) {
  const Dataset data =
      ReadPublishedTu(MakeTinyTu({{"T/T_node_labels.txt", "1,0\n89,0\n1,1\n1,0\n"}})).value();
  EXPECT_EQ(std::get<FeatureMatrix>(data.features).positions,
            (Csr{91, {0, 2, 4, 6, 8}, {0, 89, 0, 90, 0, 89, 88, 89}}));
  EXPECT_THAT(data.node_types, ElementsAre(0, 1, 0, 2));
}

TEST(TuTest, ReadsAnArchiveWithoutUnpackingIt) {
  const std::filesystem::path directory = CreateTempDirectory(
      {{"in/T.zip",
        EncodeZip(MakeTinyTu({{"../out", "x"}, {"__MACOSX/T/._T_A.txt", "x"}}), true)}});
  EXPECT_EQ(ReadTuAsPublished({{directory / "in/T.zip"}}).value(),
            ReadPublishedTu(MakeTinyTu()).value());
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(directory), {}), 2);
  EXPECT_THAT(ReadPublishedTu({{"T.zip", EncodeZip(MakeTinyTu({{"U_A.txt", ""}}))}}),
              FailsWith("keep only one"));
}

TEST(TuTest, TakesTextAsItIsReallySaved) {
  const Dataset data =
      ReadPublishedTu(MakeTinyTu({{"T/T_A.txt", "\xEF\xBB\xBF 1.0e+00\t+3\r\n3 , 4 \r\n\r\n "},
                                  {"T/T_graph_labels.txt", "+1\n-1.0\n"}}))
          .value();
  EXPECT_EQ(data.graph, ReadPublishedTu(MakeTinyTu())->graph);
  EXPECT_THAT(data.labels, ElementsAre(1, 0));
  EXPECT_EQ(ReadPublishedTu(MakeTinyTu({{"T/T_A.txt", ""}})).value().graph.entries(), 0);
}

TEST(TuTest, NamesTheFileLineAndCause) {
  const auto with = [](const std::string& file, const std::string& text) {
    return ReadPublishedTu(MakeTinyTu({{"T/T_" + file + ".txt", text}}));
  };
  EXPECT_THAT(with("A", "1,3\n0,1"), FailsWith("T_A.txt: line 2: there is no node 0"));
  EXPECT_THAT(with("A", "1,2"), FailsWith("line 1: joins graphs 1 and 2"));
  EXPECT_THAT(with("A", "1,3\n1,3x"), FailsWith("T_A.txt: line 2: '3x' is not a 32-bit integer"));
  EXPECT_THAT(with("A", "1,3\n1"), FailsWith("line 2 has 1 numbers, but line 1 has 2"));
  EXPECT_THAT(with("A", "1,,3"), FailsWith("'' is not"));
  EXPECT_THAT(with("A", "1,3,4"), FailsWith("expected 2"));
  EXPECT_THAT(with("graph_labels", "1\n\n0"), FailsWith("line 2 is empty"));
  EXPECT_THAT(with("graph_labels", "+-1\n0"), FailsWith("'+-1' is not"));
  EXPECT_THAT(with("graph_labels", "1\n1"), FailsWith("classes, but has 1"));
  EXPECT_THAT(with("graph_indicator", "1\n2000000000"), FailsWith("no graph 2000000000"));
  EXPECT_THAT(with("node_labels", "1"), FailsWith("has 1 lines for 4 nodes"));
  EXPECT_THAT(with("node_labels", "0\n0\n0\n2000000000"), FailsWith("the limit is 1000000"));
  EXPECT_THAT(ReadRawDataset(MakeTinyTu({{"T/T_node_attributes.txt", "0\ninf\n0\n0"}})),
              FailsWith("line 2: 'inf'"));
  EXPECT_THAT(ReadPublishedTu({{"T_A.txt", ""}}),
              FailsWith("lacks its file NAME_graph_indicator.txt"));
}

TEST(TuTest, LeavesOutEmptyGraphsAndCountsThem) {
  const Dataset data = ReadPublishedTu(MakeTinyTu({{"T/T_graph_indicator.txt", "2\n4\n2\n2\n"},
                                                   {"T/T_graph_labels.txt", "7\n1\n7\n0\n7\n"}}))
                           .value();
  EXPECT_THAT(data.graph_starts, ElementsAre(0, 3, 4));
  EXPECT_THAT(data.labels, ElementsAre(1, 0));
  EXPECT_THAT(data.warnings, ElementsAre(testing::HasSubstr("3 empty graphs of 5")));
}

TEST(TuTest, RefusesNodeNumbersThatRestartInEachGraph) {
  for (const char* graphs : {"1\n1\n1\n2\n2\n2\n3\n3\n3\n", "1\n1\n2\n2\n2\n3\n3\n3\n"}) {
    EXPECT_THAT(ReadPublishedTu({{"T_A.txt", "1,2\n1,2\n2,3\n1,3\n"},
                                 {"T_graph_indicator.txt", graphs},
                                 {"T_graph_labels.txt", "0\n1\n0\n"}}),
                FailsWith("node numbers seem to restart in each of the 3 graphs"));
  }
}

TEST(TuTest, ReadsAZipWithAnAccentedDirectory) {
  Files files;
  for (const auto& [name, text] : MakeTinyTu()) files["données/" + name] = text;
  // Sets bit 11 of the flags, which declares a name to be UTF-8, in both kinds of header.
  std::string zip = EncodeZip(files);
  for (const auto& [signature, offset] : {std::pair{"PK\3\4", 7}, {"PK\1\2", 9}}) {
    for (size_t i = zip.find(signature); i != std::string::npos; i = zip.find(signature, i + 1)) {
      zip[i + offset] |= 8;
    }
  }
  EXPECT_EQ(ReadPublishedTu({{"T.zip", zip}}).value(), ReadPublishedTu(MakeTinyTu()).value());
}

TEST(TuTest, VerifiesTheChecksumOfACompressedTarFile) {
  // The padding puts the checksum far past the last member.
  const std::string tar = EncodeTar(MakeTinyTu()) + std::string(300'000, '\0');
  for (const auto& [name, bytes] :
       Files{{"T.tar", tar}, {"T.tgz", Gzip(tar)}, {"T.tar.xz", CompressXz(tar)}}) {
    EXPECT_EQ(ReadPublishedTu({{name, bytes}}).value(), ReadPublishedTu(MakeTinyTu()).value())
        << name;
  }
  EXPECT_THAT(ReadPublishedTu({{"T.tar.gz", CorruptGzipChecksum(Gzip(tar))}}),
              FailsWith("T.tar.gz: the file is corrupt"));
}

}  // namespace

}  // namespace augbench
