#include "datasets/io/values.h"

#include "datasets/io/csv.h"
#include "datasets/testing/fixtures.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::ElementsAre;
using ::testing::IsNan;

// Reads column a.
absl::StatusOr<std::vector<double>> Read(const std::string& text, std::string_view decimal = "") {
  const DataTable table = ReadCsv(CreateTempDirectory({{"t.csv", text}}) / "t.csv", {}).value();
  const std::vector columns = {table.Find("a"), table.Find("b")};
  return NumberParser(table, columns, decimal).ParseColumn(*columns[0]);
}

TEST(ParseNumber, TakesThousandsOnlyInGroupsOfThree) {
  EXPECT_EQ(ParseNumber("+1.5e3"), 1500);
  EXPECT_EQ(ParseNumber("-1,234,567.5"), -1234567.5);
  EXPECT_EQ(ParseNumber("1.234,5", ','), 1234.5);
  EXPECT_EQ(ParseNumber("1\u00A0234,5", ','), 1234.5);
  EXPECT_EQ(ParseNumber("TRUE"), 1);
  EXPECT_EQ(ParseNumber("\u22123.5"), -3.5);
  for (const char* text : {"", "-", "1,5", "0,125", "1234,567", "1.2.3", "12 kg", "0x10"}) {
    EXPECT_EQ(ParseNumber(text), std::nullopt) << text;
  }
}

TEST(NumberParser, InfersTheDecimalMarkFromTheColumnThenTheTable) {
  EXPECT_THAT(*Read("a;b\n1,250;x\n0,5;x\nNA;x\n"), ElementsAre(1.25, 0.5, IsNan()));
  EXPECT_THAT(*Read("a;b\n1.250;0,5\n"), ElementsAre(1250));
  EXPECT_THAT(*Read("a;b\n1.250;0.5\n"), ElementsAre(1.25));
  EXPECT_THAT(*Read("a,b\n1.250,1\n"), ElementsAre(1.25));
}

TEST(NumberParser, RejectsAmbiguousDecimalSeparator) {
  EXPECT_THAT(Read("a,b\n7,1\n\"1,250\",1\n"), FailsWith("line 3, column 'a': '1,250' is ambig"));
  EXPECT_THAT(Read("a;b\n1.250;1\n"), FailsWith("--decimal"));
  EXPECT_THAT(Read("a\tb\n950\t1\n2.360\t1\n"), FailsWith("--decimal"));
  EXPECT_THAT(*Read("a;b\n1.250;1\n", "comma"), ElementsAre(1250));
}

TEST(NumberParser, RefusesWhatIsNotFinite) {
  for (const std::string cell : {"Infinity", "-inf", "1e999"}) {
    EXPECT_THAT(Read("a,b\n" + cell + ",1\n"), FailsWith("'" + cell + "' is not a finite number"));
  }
}

TEST(NumberParser, ReadsTheUsualSpellingsOfAMissingNumber) {
  for (const std::string cell :
       {"NaN", "nan", "-nan", "<NA>", "#N/A", "\\N", "NULL", "None", "?"}) {
    EXPECT_THAT(*Read("a,b\n" + cell + ",1\n2,1\n"), ElementsAre(IsNan(), 2)) << cell;
  }
}

absl::StatusOr<std::vector<double>> ReadTimestamps(const std::vector<std::string>& cells) {
  DataTable table{.path = "t.csv", .columns = {{.name = "a"}}};
  for (const std::string& cell : cells) table.columns[0].AppendText(cell);
  if (!LooksLikeTimestamps(table.columns[0])) return absl::InvalidArgumentError("not dates");
  return ParseTimestamps(table, table.columns[0]);
}

TEST(ParseTimestamps, ReadsTheUsualSpellings) {
  constexpr double kMidnight = 1616630400;  // date -ud 2021-03-25 +%s
  for (const char* cell :
       {"2021-03-25", "2021/3/25", "25.03.2021", "25.03.21", "25/03/2021", "3/25/2021", "3/25/21",
        "03-25-2021", "25 Mar 2021", "25-Mar-21", "25 Mar 21", "25-03-21", "25/Mar/2021",
        "March 25, 2021", "Thursday, March 25, 2021"}) {
    EXPECT_THAT(ReadTimestamps({cell}).value_or(std::vector<double>()), ElementsAre(kMidnight))
        << cell;
  }
  for (const char* cell :
       {"2021-03-25T14:30:00Z", "2021-03-25 14:30", "2021-03-25 16:30:00.000+02:00",
        "3/25/2021 2:30 PM", "2021-03-25 14:30:00 UTC", "2021-03-25 09:30:00 -0500"}) {
    EXPECT_THAT(ReadTimestamps({cell}).value_or(std::vector<double>()),
                ElementsAre(kMidnight + 14.5 * 3600))
        << cell;
  }
  for (const char* cell : {"1.2.10", "12:30", "May", "555-1234", "10-20"}) {
    EXPECT_THAT(ReadTimestamps({cell}), FailsWith("not dates")) << cell;
  }
}

TEST(ParseTimestamps, RejectsAmbiguousTwoDigitYears) {
  EXPECT_THAT(ReadTimestamps({"3/25/98", "3/25/55"}),
              FailsWith("'3/25/55' is ambiguous: its year"));
  EXPECT_THAT(ReadTimestamps({"13.03.01", "13.04.17", "14.03.29"}),
              FailsWith("may start with the year"));
  EXPECT_TRUE(ReadTimestamps({"01.03.13", "17.04.13", "29.03.99"}).ok());
}

TEST(ParseTimestamps, RejectsAmbiguousDayMonthOrder) {
  EXPECT_THAT(*ReadTimestamps({"02/01/1970", "13/01/1970"}), ElementsAre(86400, 12 * 86400));
  EXPECT_THAT(*ReadTimestamps({"02/01/1970", "01/13/1970"}), ElementsAre(31 * 86400, 12 * 86400));
  EXPECT_THAT(ReadTimestamps({"01/01/1970", "02/01/1970"}),
              FailsWith("row 2, column 'a': '02/01/1970' is ambiguous"));
  EXPECT_THAT(ReadTimestamps({"13/01/1970", "01/13/1970"}),
              FailsWith("'01/13/1970' is not a date"));
  EXPECT_THAT(ReadTimestamps({"2021-01-01", "2021-01-02", "2021-02-30"}),
              FailsWith("is not a date"));
}

}  // namespace

}  // namespace augbench
