#include "datasets/io/table_file.h"

#include "absl/strings/str_replace.h"
#include "datasets/testing/fixtures.h"
#include "datasets/testing/parquet_writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

using Type = DataColumn::Type;
using ::testing::ElementsAre;
using ::testing::IsNan;

absl::StatusOr<DataTable> Read(const Files& files, const std::string& name,
                               const std::vector<RequiredColumn>& required = {}) {
  return ReadTable(CreateTempDirectory(files) / name, required);
}

std::vector<std::string> ListCells(const DataTable& table, std::string_view name) {
  std::vector<std::string> cells(table.rows());
  for (int32_t row = 0; row < table.rows(); ++row) cells[row] = table.Find(name)->FormatCell(row);
  return cells;
}

TEST(TableFileTest, ConvertsParquetTypes) {
  const std::string file = EncodeParquet(
      {{"small", arrow::int8(), "[-3, null]"},
       {"hash", arrow::uint64(), "[18446744073709551615, 1]"},
       {"real", arrow::float32(), "[0.5, null]"},
       {"flag", arrow::boolean(), "[true, null]"},
       {"price", arrow::decimal128(5, 2), R"(["1.50", null])"},
       {"city", arrow::dictionary(arrow::int32(), arrow::utf8()), R"([" Köln", null])"},
       {"day", arrow::date32(), "[2, null]"},
       {"time", arrow::timestamp(arrow::TimeUnit::NANO, "UTC"), "[1500000000, null]"},
       {"tags", arrow::list(arrow::int32()), "[null, [4, 1]]"},
       {"vector", arrow::fixed_size_list(arrow::float32(), 2), "[[1, 2], [3, 4]]"},
       {"words", arrow::list(arrow::utf8()), R"([["a"], []])"}});
  const DataTable table = Read({{"no_extension", file}}, "no_extension").value();
  EXPECT_THAT(ListCells(table, "small"), ElementsAre("-3", ""));
  EXPECT_THAT(ListCells(table, "hash"), ElementsAre("18446744073709551615", "1"));
  EXPECT_THAT(table.Find("real")->reals, ElementsAre(0.5, IsNan()));
  EXPECT_THAT(ListCells(table, "flag"), ElementsAre("true", ""));
  EXPECT_THAT(ListCells(table, "price"), ElementsAre("1.50", ""));
  EXPECT_THAT(ListCells(table, "city"), ElementsAre("Köln", ""));
  EXPECT_THAT(table.Find("day")->reals, ElementsAre(2 * 86400, IsNan()));
  EXPECT_THAT(table.Find("time")->reals, ElementsAre(1.5, IsNan()));
  EXPECT_THAT(table.Find("tags")->GetList(0), ElementsAre());
  EXPECT_THAT(table.Find("tags")->GetList(1), ElementsAre(4, 1));
  EXPECT_THAT(table.Find("vector")->GetList(1), ElementsAre(3, 4));
  EXPECT_EQ(table.Find("words")->type, Type::kUnsupported);
}

TEST(TableFileTest, RefusesADamagedParquetFile) {
  const std::string file =
      EncodeParquet({{"id", arrow::utf8(), R"(["a", "intact", "z"])"}}, /*page_checksums=*/true);
  EXPECT_THAT(Read({{"t.parquet", absl::StrReplaceAll(file, {{"intact", "broken"}})}}, "t.parquet"),
              FailsWith("CRC"));
  EXPECT_THAT(Read({{"t.parquet", file.substr(0, 60)}}, "t.parquet"), FailsWith("t.parquet: "));
  EXPECT_THAT(Read({{"t.parquet", file}}, "t.parquet", {"label", "id", "split"}),
              FailsWith("t.parquet: has no columns 'label', 'split'; it has id"));
}

TEST(TableFileTest, ReadsASparkDirectoryWithPartitions) {
  const auto encode = [](const char* ids) { return EncodeParquet({{"id", arrow::int64(), ids}}); };
  Files files = {{"t/_SUCCESS", ""},
                 {"t/_temporary/0", "junk"},
                 {"t/city=a%2Fb/.part-0.parquet.crc", "junk"},
                 {"t/city=a%2Fb/part-10.snappy.parquet", encode("[3]")},
                 {"t/city=a%2Fb/part-9.snappy.parquet", encode("[1, 2]")},
                 {"t/city=__HIVE_DEFAULT_PARTITION__/part-0.parquet", encode("[0]")}};
  const DataTable table = Read(files, "t/", {"id", "city"}).value();
  EXPECT_THAT(ListCells(table, "id"), ElementsAre("0", "1", "2", "3"));
  EXPECT_THAT(ListCells(table, "city"), ElementsAre("", "a/b", "a/b", "a/b"));
  EXPECT_THAT(table.FormatLocation(2, table.columns[0]),
              testing::EndsWith("part-9.snappy.parquet: row 2, column 'id'"));
  files["t/city=z/part-0.parquet"] = EncodeParquet({{"id", arrow::utf8(), R"(["x"])"}});
  EXPECT_THAT(Read(files, "t"), FailsWith("column 'id': has a different type"));
}

TEST(TableFileTest, ReadsADirectoryOfCsvParts) {
  const DataTable table =
      Read({{"t/0.csv", "id,x\n1,a\n"}, {"t/1.csv", ""}, {"t/2.csv.gz", Gzip("x,id\nb,2\n")}}, "t")
          .value();
  EXPECT_THAT(ListCells(table, "x"), ElementsAre("a", "b"));
  EXPECT_THAT(table.FormatLocation(1, table.columns[0]), testing::HasSubstr("2.csv.gz: line 2"));
}

TEST(TableFileTest, ReadsJsonLists) {
  const DataTable table = Read({{"f.json", R"({"a": [3, 1], "b": null})"}}, "f.json").value();
  EXPECT_THAT(ListCells(table, "id"), ElementsAre("a", "b"));
  EXPECT_THAT(table.Find("features")->GetList(0), ElementsAre(3, 1));
  EXPECT_THAT(Read({{"f.json", R"({"a": 3})"}}, "f.json"), FailsWith("key 'a': expected a list"));
}

TEST(TableFileTest, RefusesAnOversizedFileWithoutReadingIt) {
  for (const char* name : {"t.csv", "t.json"}) {
    const std::filesystem::path path = CreateTempDirectory({{name, "id,x\n"}}) / name;
    std::filesystem::resize_file(path, kMaxTextBytes + 1);
    EXPECT_THAT(ReadTable(path, {}), FailsWith("more than the limit of 4294967294 bytes"));
  }
}

}  // namespace
}  // namespace augbench
