#include "datasets/formats/ogb.h"

#include "datasets/layout.h"
#include "datasets/testing/fixtures.h"
#include "datasets/testing/sample_files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;

absl::StatusOr<Dataset> ReadOgbFiles(const Files& files) {
  return ReadOgb(FindLayout(CreateTempDirectory(files)).value().files, Scaling::kNone);
}

TEST(OgbTest, MatchesAWorkedExampleAsADirectoryOrAnArchive) {
  const Dataset data = ReadOgbFiles(MakeTinyOgb()).value();
  EXPECT_EQ(data.graph, SharedCsr(Csr{4, {0, 1, 3, 4, 4}, {1, 0, 2, 1}}));
  EXPECT_EQ(std::get<DenseFeatures>(data.features), (DenseFeatures{2, {1, -2, 3, 4, 5, 6, 7, 8}}));
  EXPECT_THAT(data.labels, ElementsAre(1, 0, 1, Dataset::kUnlabeled));
  EXPECT_THAT(data.given_splits, ElementsAre(Split{{2}, {0}, {1}}));
  EXPECT_TRUE(data.keeps_evaluation_sets);
  EXPECT_EQ(ReadOgbFiles({{"t.zip", EncodeZip(MakeTinyOgb(), true)}}).value(), data);
}

TEST(OgbTest, NamesTheFileThatIsWrong) {
  const auto with = [](const char* file, const std::string& bytes) {
    return ReadOgbFiles(MakeTinyOgb({{file, bytes}}));
  };
  EXPECT_THAT(with("t/raw/edge.csv.gz", Gzip("0,4")),
              FailsWith("edge.csv.gz: line 1: there is no node 4"));
  EXPECT_THAT(with("t/raw/edge.csv.gz", Gzip("0,1\n1,2\n2,3\n").substr(0, 18)),
              FailsWith("edge.csv.gz: the file is corrupt"));
  EXPECT_THAT(with("t/raw/node-feat.csv.gz", CorruptGzipChecksum(Gzip("1\n2\n3\n4\n"))),
              FailsWith("node-feat.csv.gz: the file is corrupt"));
  EXPECT_THAT(with("t/raw/node-label.csv", "0\n1"), FailsWith("2 lines for 4 rows"));
  EXPECT_THAT(with("t/split/time/test.csv.gz", Gzip("2")),
              FailsWith("already in the training set"));
  EXPECT_THAT(with("t/split/time/test.csv.gz", Gzip("3")), FailsWith("node 3, which has no label"));
  EXPECT_THAT(with("t/split/other/train.csv", "0"),
              FailsWith("other: OGB's layout for a node task also needs valid"));
}

TEST(OgbTest, RefusesDataThatUnpacksBeyondTheLimit) {
  const std::string bomb = CompressXz(std::string(4 << 20, '\n'));
  EXPECT_THAT(ReadOgbFiles(MakeTinyOgb({{"t/raw/edge.csv.gz", bomb}})),
              FailsWith("limit of 1032 times"));
}

}  // namespace

}  // namespace augbench
