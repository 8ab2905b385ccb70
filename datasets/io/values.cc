#include "datasets/io/values.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "datasets/io/text.h"
#include "fast_float/fast_float.h"

namespace augbench {

namespace {

using Type = DataColumn::Type;

bool IsAnyOf(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return cell.size() == word.size() && absl::EqualsIgnoreCase(cell, word);
  });
}

// Among text, these further words may be categories.
bool IsMissingNumber(std::string_view cell) {
  return IsMissing(cell) || IsAnyOf(cell, {"none", "nil", "missing", "n.a.", "#na", "?", "."});
}

std::optional<double> ParsePlain(std::string_view text, char mark) {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus, mark);
  double number = 0;
  const char* end = text.data() + text.size();
  const auto result =
      fast_float::from_chars_advanced(text.data(), text.data() + text.size(), number, options);
  if (result.ptr != end || result.ec == std::errc::invalid_argument) return std::nullopt;
  return number;
}

// As in "1,234,567.8". Only groups of three count, so that "1,5" is not read as fifteen.
std::optional<double> ParseGrouped(std::string_view text, char mark) {
  const std::string_view whole = text.substr(0, text.find(mark));
  const std::string spaced = absl::StrReplaceAll(
      whole, {{mark == '.' ? "," : ".", " "}, {"'", " "}, {"\u00A0", " "}, {"\u202F", " "}});
  const std::vector<std::string_view> groups = absl::StrSplit(spaced, ' ');
  const size_t sign = whole.starts_with('-') || whole.starts_with('+') ? 1 : 0;
  const std::string_view first = groups[0].substr(sign);
  if (first.empty() || first.size() > 3 || first[0] == '0') return std::nullopt;
  for (const std::string_view group : std::span(groups).subspan(1)) {
    if (group.size() != 3 || !std::ranges::all_of(group, absl::ascii_isdigit)) return std::nullopt;
  }
  return ParsePlain(absl::StrCat(absl::StrJoin(groups, ""), text.substr(whole.size())), mark);
}

bool HasMark(std::string_view cell) {
  return std::ranges::any_of(cell, [](char c) { return c == '.' || c == ','; });
}

bool IsNumber(std::string_view cell) { return ParseNumber(cell, '.') || ParseNumber(cell, ','); }

// As a spreadsheet shows "3%", "$1,200" or, for a debt, "(40)".
bool IsFormattedNumber(std::string_view cell) {
  std::string bare(cell);
  const int signs = absl::StrReplaceAll(
      {{"%", ""}, {"$", ""}, {"€", ""}, {"£", ""}, {"¥", ""}, {"₹", ""}, {"(", ""}, {")", ""}},
      &bare);
  return signs > 0 &&
         IsNumber(absl::StrReplaceAll(bare, {{" ", ""}, {"\u00A0", ""}, {"\u202F", ""}}));
}

// Whether most of the first values of a text column, or of its first distinct ones, match.
bool DoMostCellsMatch(const DataColumn& column, bool distinct,
                      absl::FunctionRef<bool(std::string_view)> matches) {
  constexpr int32_t kSampleSize = 200;
  absl::flat_hash_set<std::string_view> seen;
  int32_t value_count = 0;
  int32_t match_count = 0;
  for (int32_t row = 0; row < column.rows() && value_count < kSampleSize; ++row) {
    const std::string_view cell = column[row];
    if (IsMissingNumber(cell) || (distinct && !seen.insert(cell).second)) continue;
    ++value_count;
    if (matches(cell)) ++match_count;
  }
  return 2 * match_count > value_count;
}

// The mark of the first cell that is a number with only one of the two.
std::optional<char> InferMark(const DataColumn& column) {
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (!HasMark(column[row])) continue;
    const bool by_point = ParseNumber(column[row], '.').has_value();
    if (by_point != ParseNumber(column[row], ',').has_value()) return by_point ? '.' : ',';
  }
  return std::nullopt;
}

std::optional<double> ParseWithFormats(std::string_view text,
                                       std::initializer_list<std::string_view> formats) {
  for (const std::string_view format : formats) {
    absl::Time time;
    if (absl::ParseTime(format, text, &time, nullptr) && time != absl::InfiniteFuture() &&
        time != absl::InfinitePast()) {
      return absl::ToDoubleSeconds(time - absl::UnixEpoch());
    }
  }
  return std::nullopt;
}

std::optional<double> ParseDate(std::string_view text, bool day_first) {
  if (std::ranges::any_of(text, absl::ascii_isalpha)) {
    return ParseWithFormats(
        text, {"%d %b %E4Y", "%d-%b-%E4Y", "%b %d, %E4Y", "%b %d %E4Y", "%d-%b-%y", "%d %b %y",
               "%d/%b/%E4Y", "%a, %d %b %E4Y", "%a, %b %d, %E4Y"});
  }
  if (const auto date = ParseWithFormats(
          text, {"%E4Y-%m-%d", "%E4Y/%m/%d", "%E4Y.%m.%d", "%d.%m.%E4Y", "%E4Y-%m"})) {
    return date;
  }
  // A shorter one, such as 1.2.10, is more likely a version.
  if (text.size() == 8 && text.contains('.')) return ParseWithFormats(text, {"%d.%m.%y"});
  return day_first ? ParseWithFormats(text, {"%d/%m/%E4Y", "%d-%m-%E4Y", "%d/%m/%y", "%d-%m-%y"})
                   : ParseWithFormats(text, {"%m/%d/%E4Y", "%m-%d-%E4Y", "%m/%d/%y", "%m-%d-%y"});
}

std::optional<double> ParseTimestamp(std::string_view text, bool day_first) {
  constexpr size_t kMaxLength = 64;
  if (text.size() > kMaxLength || std::ranges::none_of(text, absl::ascii_isdigit))
    return std::nullopt;
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) return ParseDate(text, day_first);
  const size_t date_end = text.find_last_of("T ", colon);
  if (date_end == std::string_view::npos) return std::nullopt;
  const std::optional<double> date =
      ParseDate(absl::StripSuffix(text.substr(0, date_end), ","), day_first);
  if (!date) return std::nullopt;
  const std::optional<double> time_of_day = ParseWithFormats(
      text.substr(date_end + 1), {"%H:%M:%E*S", "%H:%M:%E*S %Ez", "%H:%M", "%H:%M %Ez",
                                  "%I:%M:%S %p", "%I:%M %p", "%H:%M:%E*S UTC", "%H:%M:%E*S GMT"});
  return time_of_day.transform([&](double seconds) { return *date + seconds; });
}

// Whether the day comes first, by the first cell that is a date in only one order.
std::optional<bool> InferDayFirst(const DataColumn& column) {
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (column[row].find_first_not_of("0123456789") > 2) continue;  // starts with the year
    const bool day_first = ParseTimestamp(column[row], true).has_value();
    if (day_first != ParseTimestamp(column[row], false).has_value()) return day_first;
  }
  return std::nullopt;
}

// Returns the first and the third number of a date such as 25.03.21, in which none has four digits.
std::optional<std::pair<std::string_view, std::string_view>> SplitShortDate(std::string_view cell) {
  const std::vector<std::string_view> fields =
      absl::StrSplit(cell, absl::ByAnyChar("./-, T"), absl::SkipEmpty());
  if (fields.size() < 3 || fields[0].size() > 2 || fields[2].size() != 2) return std::nullopt;
  return std::pair(fields[0], fields[2]);
}

// A two-digit year is read as the last field, and as 1969 to 2068. Fails where that is doubtful.
absl::Status CheckShortYears(const DataTable& table, const DataColumn& column,
                             std::span<const double> times, bool day_first) {
  constexpr double kYear2040 = 2'208'988'800;
  absl::flat_hash_set<std::string_view> days;
  absl::flat_hash_set<std::string_view> years;
  int32_t last_row = 0;
  double latest = 0;
  for (int32_t row = 0; row < column.rows(); ++row) {
    const auto fields = SplitShortDate(column[row]);
    if (!fields) continue;
    days.insert(fields->first);
    years.insert(fields->second);
    if (years.size() > 1 && times[row] <= latest) continue;
    latest = times[row];
    last_row = row;
  }
  // Real days take more values than years do.
  const bool may_start_with_year =
      day_first && years.size() > std::max<size_t>(days.size(), 2) &&
      std::ranges::all_of(years, [](std::string_view year) { return year <= "31"; });
  if (latest < kYear2040 && !may_start_with_year) return absl::OkStatus();
  return table.MakeError(
      last_row, column, QuoteText(column[last_row]), " is ambiguous: ",
      may_start_with_year ? "it may start with the year" : "its year may be of either century",
      "; write the dates as YYYY-MM-DD, or give the column to --categorical");
}

// Numbers such as 950 and 2.360 together suggest that the point separates thousands.
bool HasThreeDigitIntegers(const DataColumn& column) {
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (column[row].size() == 3 && std::ranges::all_of(column[row], absl::ascii_isdigit))
      return true;
  }
  return false;
}

bool AppendList(std::string_view cell, std::vector<double>& items) {
  if (!absl::ConsumePrefix(&cell, "[") || !absl::ConsumeSuffix(&cell, "]")) return false;
  for (const std::string_view item :
       absl::StrSplit(cell, absl::ByAnyChar(", \t\r\n"), absl::SkipEmpty())) {
    const std::optional<double> number = IsMissingNumber(item) ? NAN : ParseNumber(item);
    if (!number) return false;
    items.push_back(*number);
  }
  return true;
}

}  // namespace

bool IsMissing(std::string_view cell) {
  return IsAnyOf(cell, {"", "na", "n/a", "null", "nan", "<na>", "#n/a", "\\N", "nat"});
}

std::optional<double> ParseNumber(std::string_view text, char mark) {
  if (const std::optional<double> number = ParsePlain(text, mark)) return number;
  if (absl::EqualsIgnoreCase(text, "true")) return 1;
  if (absl::EqualsIgnoreCase(text, "false")) return 0;
  if (absl::ConsumePrefix(&text, "\u2212") && !text.empty() && absl::ascii_isdigit(text.front()))
    return ParseNumber(text, mark).transform(std::negate());
  return ParseGrouped(text, mark);
}

std::string NormalizeInteger(std::string_view text) {
  const size_t sign_length = text.starts_with('-') ? 1 : 0;
  const size_t digits_end = text.find_first_not_of("0123456789", sign_length);
  if (digits_end == std::string_view::npos || digits_end == sign_length) return std::string(text);
  const std::string_view suffix = text.substr(digits_end);
  // Three zeros after a comma are thousands.
  if ((suffix.front() == '.' || (suffix.front() == ',' && suffix.size() <= 3)) &&
      suffix.find_first_not_of('0', 1) == std::string_view::npos) {
    return std::string(text.substr(0, digits_end));
  }
  const std::optional<double> number = ParsePlain(text, '.');
  const bool is_exact_integer =
      number && std::abs(*number) < 0x1p53 && *number == std::trunc(*number);
  return is_exact_integer && suffix.find_first_of("eE") != std::string_view::npos
             ? FormatReal(*number)
             : std::string(text);
}

bool LooksNumeric(const DataColumn& column) {
  if (column.type != Type::kText)
    return column.type == Type::kInteger || column.type == Type::kReal;
  const auto matches = [](std::string_view cell) {
    return IsNumber(cell) || IsFormattedNumber(cell);
  };
  return DoMostCellsMatch(column, /*distinct=*/false, matches) ||
         DoMostCellsMatch(column, /*distinct=*/true, matches);
}

bool LooksLikeTimestamps(const DataColumn& column) {
  if (column.type != Type::kText) return column.type == Type::kTimestamp;
  return DoMostCellsMatch(column, /*distinct=*/false, [](std::string_view cell) {
    return ParseTimestamp(cell, true) || ParseTimestamp(cell, false);
  });
}

bool LooksLikeLists(const DataColumn& column) {
  if (column.type != Type::kText) return column.type == Type::kList;
  return DoMostCellsMatch(column, /*distinct=*/true, [](std::string_view cell) {
    std::vector<double> items;
    return AppendList(cell, items);
  });
}

NumberParser::NumberParser(const DataTable& table, std::span<const DataColumn* const> columns,
                           std::string_view decimal)
    : table_(table) {
  if (!decimal.empty()) {
    given_mark_ = decimal == "comma" ? ',' : '.';
    return;
  }
  for (const DataColumn* column : columns) {
    if (column->type == Type::kText && LooksNumeric(*column)) inferred_mark_ = InferMark(*column);
    if (inferred_mark_.has_value()) break;
  }
}

absl::StatusOr<std::vector<double>> NumberParser::ParseText(const DataColumn& column,
                                                            std::string_view advice) const {
  std::optional<char> mark = given_mark_;
  if (!mark && inferred_mark_) mark = InferMark(column).value_or(*inferred_mark_);
  // A point is a decimal mark unless the file hints at a locale where it separates thousands.
  const bool may_group_by_points =
      !mark &&
      (table_.separator == ';' || (table_.separator != ',' && HasThreeDigitIntegers(column)));
  std::vector<double> values(column.rows(), NAN);
  for (int32_t row = 0; row < column.rows(); ++row) {
    const std::string_view cell = column[row];
    const std::optional<double> number = ParseNumber(cell, mark.value_or('.'));
    if (!number && IsMissingNumber(cell)) continue;
    if (!number && IsFormattedNumber(cell)) {
      return table_.MakeError(
          row, column, QuoteText(cell),
          " has a percent sign, a currency sign or brackets; save the column as plain numbers");
    }
    if (!number) return table_.MakeError(row, column, QuoteText(cell), " is not a number", advice);
    if (!mark && HasMark(cell) && (may_group_by_points || cell.contains(','))) {
      return table_.MakeError(
          row, column, QuoteText(cell),
          " is ambiguous: its separator may be a decimal or a thousands separator; "
          "give --decimal point or --decimal comma");
    }
    values[row] = *number;
  }
  return values;
}

absl::StatusOr<std::vector<double>> NumberParser::ParseColumn(const DataColumn& column,
                                                              std::string_view advice) const {
  std::vector<double> values = column.reals;
  for (const int64_t integer : column.integers) {
    values.push_back(integer == DataColumn::kNullInteger ? NAN : static_cast<double>(integer));
  }
  if (column.type == Type::kText) {
    ASSIGN_OR_RETURN(values, ParseText(column, advice));
  }
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (!std::isinf(values[row])) continue;
    return table_.MakeError(
        row, column, QuoteText(column.FormatCell(row)),
        " is not a finite number; leave the cell empty if the value is missing");
  }
  return values;
}

absl::StatusOr<std::vector<double>> ParseTimestamps(const DataTable& table,
                                                    const DataColumn& column) {
  if (column.type == Type::kTimestamp) return column.reals;
  const std::optional<bool> day_first = InferDayFirst(column);
  std::vector<double> values(column.rows(), NAN);
  for (int32_t row = 0; row < column.rows(); ++row) {
    const std::string_view cell = column[row];
    if (IsMissingNumber(cell)) continue;
    const std::optional<double> time = ParseTimestamp(cell, day_first.value_or(true));
    if (!time) {
      return table.MakeError(row, column, QuoteText(cell),
                             " is not a date like the column's other values; correct or empty the "
                             "cell, or give the column to --categorical or --ignore");
    }
    if (!day_first && cell.find_first_of("/-") <= 2 && time != ParseTimestamp(cell, false)) {
      return table.MakeError(
          row, column, QuoteText(cell),
          " is ambiguous: it may start with the day or with the month; write the "
          "dates as YYYY-MM-DD, or give the column to --categorical");
    }
    values[row] = *time;
  }
  RETURN_IF_ERROR(CheckShortYears(table, column, values, day_first.value_or(true)));
  return values;
}

absl::StatusOr<DataColumn> ParseLists(const DataTable& table, const DataColumn& column) {
  DataColumn lists{.name = column.name, .type = Type::kList};
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (!IsMissingNumber(column[row]) && !AppendList(column[row], lists.reals)) {
      return table.MakeError(row, column, QuoteText(column[row]),
                             " is not a list of numbers like the column's other values");
    }
    lists.EndList();
  }
  return lists;
}

}  // namespace augbench
