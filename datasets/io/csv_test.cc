#include "datasets/io/csv.h"

#include "datasets/testing/fixtures.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;

absl::StatusOr<DataTable> Read(const std::string& text, const std::string& encoding = "") {
  return ReadCsv(CreateTempDirectory({{"t.csv", text}}) / "t.csv",
                 std::vector<RequiredColumn>{"id", "label"}, encoding);
}

std::string FormatCells(const DataTable& table) {
  std::string cells;
  for (int32_t row = 0; row < table.rows(); ++row) {
    absl::StrAppend(&cells, (*table.Find("id"))[row], "=", (*table.Find("label"))[row], "/");
  }
  return cells;
}

TEST(ReadCsv, ReadsCommonCsvDialects) {
  for (const char* text : {
           "id,label\n007,a b\n7,\n",
           "\xEF\xBB\xBFid,label\r\n007,a b\r\n7,",
           "id;label\r007;a b\r7;\r",
           "LABEL \t Id\na b\t007\n\t7\n",
           "\"id\",\"label\"\n\"007\",\"a b\"\n\"7\",\"\"\n",
           "id, label\n007, \"a b\"\n7, \n",
           "Accounts, \"2024\n\nsep=|\nid|label|\n\n007|a b|\n  \n||\n7||\n|\n",
           "id label\n007 \"a b\"\n7 \n",
           "The id and label of nodes\n# id\tlabel\n007\ta b\n7\t\n",
           ",id,label\n0,007,a b\n1,7,\n",
       }) {
    const absl::StatusOr<DataTable> table = Read(text);
    ASSERT_TRUE(table.ok()) << table.status() << " for " << text;
    EXPECT_EQ(FormatCells(*table), "007=a b/7=/") << text;
  }
}

TEST(ReadCsv, ReadsASingleColumn) {
  const DataTable table =
      ReadCsv(CreateTempDirectory({{"t.csv", "graph\ng1\ng2\n"}}) / "t.csv", {}).value();
  ASSERT_EQ(table.rows(), 2);
  EXPECT_EQ((*table.Find("graph"))[1], "g2");
}

TEST(ReadCsv, CountsTheLinesOfTheFile) {
  const DataTable table = Read("title\nid,label\n\n1,\"a,\r\n\"\"b\"\"\"\n \n2,c\n").value();
  EXPECT_EQ(FormatCells(table), "1=a,\r\n\"b\"/2=c/");
  EXPECT_THAT(table.lines, ElementsAre(4, 7));
}

TEST(ReadCsv, AnOverlongHeaderIsNamedAndNotTakenForATitle) {
  EXPECT_THAT(Read("id,label," + std::string(5 << 20, 'x') + "\n1,a\n").status().message(),
              testing::HasSubstr("line 1 exceeds 4 MiB"));
}

TEST(ReadCsv, ReadsAcrossBlocksWhereverTheyEnd) {
  constexpr int kRows = 4300;
  const std::string row = "1," + std::string(996, 'x') + "\r\n";
  // With this first row, the block of 4 MiB ends around a CR LF.
  for (int padding = 299; padding <= 303; ++padding) {
    std::string text = "id,label\r\n0," + std::string(padding, 'y') + "\r\n";
    for (int i = 0; i < kRows; ++i) text += row;
    const DataTable table = Read(text).value();
    EXPECT_EQ(table.rows(), kRows + 1);
    EXPECT_EQ(table.lines.back(), kRows + 2);
  }
}

TEST(ReadCsv, NamesTheLineAndTheCause) {
  EXPECT_THAT(Read(""), FailsWith("t.csv: holds no table"));
  EXPECT_THAT(Read("Title, 2024\nid;class\n"), FailsWith("no column 'label'; it has id, class"));
  EXPECT_THAT(Read("id,label,ID\n"), FailsWith("the header names two columns 'ID'"));
  EXPECT_THAT(Read("id,label\n1,a\n\n2,b,c\n"), FailsWith("line 4 has 3 fields"));
  EXPECT_THAT(Read("id,label\n1,a\n2,\"b\n3,c\n"), FailsWith("line 3 opens a quote"));
  EXPECT_THAT(Read("id,label\r\n1,a\r\n2,caf\xE9\r\n"), FailsWith("line 3 is not UTF-8"));
}

TEST(ReadCsv, RefusesRowsBetweenStrayQuotes) {
  for (const char* rows :
       {"1,\"a,x\n2,b,y\n\n3,c\",z\n", "1,a,\"x\r2,b,y\"\r", "\"1,a,x\r\n\"2,b,y\n"}) {
    EXPECT_THAT(Read(std::string("id,label,note\n0,a,x\n") + rows),
                FailsWith("line 3 opens a quote around"));
  }
  EXPECT_EQ(FormatCells(Read("id,label,note\n1,a,\"Flat 2\nHigh St, Leeds\nUK\"\n").value()),
            "1=a/");
}

TEST(ReadCsv, NamesASpaceThatHidesAQuote) {
  EXPECT_THAT(Read("id, label, city\nn1, ok, \"Paris, FR\"\n"),
              FailsWith("remove the space before"));
}

TEST(ReadCsv, DecodesByTheByteOrderMarkOrTheGivenEncoding) {
  const std::string latin1 = "id,label\n1,caf\xE9\n";
  std::string little_endian;
  std::string big_endian;
  for (const char byte : latin1) {
    little_endian += {byte, '\0'};
    big_endian += {'\0', byte};
  }
  EXPECT_EQ(FormatCells(Read(latin1, "cp1252").value()), "1=café/");
  EXPECT_EQ(FormatCells(Read(little_endian, "UTF-16LE").value()), "1=café/");
  EXPECT_EQ(FormatCells(Read("\xFF\xFE" + little_endian).value()), "1=café/");
  EXPECT_EQ(FormatCells(Read(Gzip("\xFE\xFF" + big_endian), "latin1").value()), "1=café/");
  EXPECT_THAT(Read(latin1), FailsWith("--encoding"));
  EXPECT_THAT(Read(little_endian.substr(0, 18)), FailsWith("--encoding"));
  EXPECT_THAT(Read(latin1, "klingon"), FailsWith("--encoding 'klingon' is unknown"));
  EXPECT_THAT(Read(latin1, "ascii"), FailsWith("character 15 is not valid ascii"));
}

TEST(ReadCsv, VerifiesEveryGzipMember) {
  const std::string members = Gzip("id,label\n1,a\n") + Gzip("2,b\n");
  EXPECT_EQ(FormatCells(Read(members + std::string(99, '\0')).value()), "1=a/2=b/");
  EXPECT_THAT(Read(CorruptGzipChecksum(members)), FailsWith("t.csv: the file is corrupt"));
  EXPECT_THAT(Read(members.substr(0, members.size() - 4)), FailsWith("unexpected end of file"));
}

}  // namespace

}  // namespace augbench
