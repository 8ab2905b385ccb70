#include "datasets/io/numeric_table.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <type_traits>

#include "absl/strings/escaping.h"
#include "absl/strings/strip.h"
#include "datasets/errors.h"
#include "datasets/io/npy.h"
#include "fast_float/fast_float.h"

namespace augbench {

namespace {

bool IsBlank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }
bool EndsNumber(char byte) { return byte == ',' || byte == '\n' || IsBlank(byte); }

// The following functions require a line feed before `end`, which terminates every scan.
const char* SkipBlanks(const char* cursor) {
  while (IsBlank(*cursor)) ++cursor;
  return cursor;
}

// Returns the end of the number, or null.
template <class T>
const char* ParseNumber(const char* cursor, const char* end, T& number) {
  if (*cursor == '+' && cursor[1] != '-') ++cursor;
  if constexpr (std::is_integral_v<T>) {
    const auto [stop, error] = std::from_chars(cursor, end, number);
    if (error == std::errc() && EndsNumber(*stop)) return stop;
  }
  // numpy.savetxt writes integers as 1.0e+00 by default.
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(cursor, end, value);
  if (error != std::errc() || !EndsNumber(*stop) || !CanRepresent<T>(value)) return nullptr;
  number = static_cast<T>(value);
  return stop;
}

// Appends the numbers of the line at `cursor`, and moves to the next line.
template <class T>
absl::Status ParseLine(const char*& cursor, const char* end, std::vector<T>& numbers) {
  for (cursor = SkipBlanks(cursor); *cursor != '\n';) {
    const char* stop = ParseNumber(cursor, end, numbers.emplace_back());
    if (stop == nullptr) [[unlikely]] {
      const std::string_view text(cursor, std::find_if(cursor, end, EndsNumber));
      return MalformedInputError("'", absl::CHexEscape(text.substr(0, 30)), "' is not a ",
                                 sizeof(T) * 8, "-bit ",
                                 std::is_integral_v<T> ? "integer" : "finite number");
    }
    cursor = SkipBlanks(stop);
    if (*cursor == ',') cursor = SkipBlanks(cursor + 1);
  }
  ++cursor;
  return absl::OkStatus();
}

// `text` consists of complete lines, and `line` is the number of preceding lines.
template <class T>
absl::Status ParseLines(std::string_view text, int64_t& line, NumericTable<T>& table) {
  if (line == 0) absl::ConsumePrefix(&text, "\xEF\xBB\xBF");
  const char* end = text.data() + text.size();
  for (const char* cursor = text.data(); cursor < end; ++line) {
    const int64_t before = std::ssize(table.numbers);
    if (const absl::Status parsed = ParseLine(cursor, end, table.numbers); !parsed.ok()) {
      return AnnotateStatus(absl::StrCat("line ", line + 1), parsed);
    }
    const int64_t count = std::ssize(table.numbers) - before;
    if (count == 0) continue;
    if (before == 0) table.columns = count;
    if (before != line * table.columns)
      return MalformedInputError("line ", before / table.columns + 1, " is empty");
    if (count != table.columns) {
      return MalformedInputError("line ", line + 1, " has ", count, " numbers, but line 1 has ",
                                 table.columns);
    }
  }
  if (std::ssize(table.numbers) > kMaxElements) {
    return MalformedInputError("has more than the limit of ", kMaxElements, " numbers");
  }
  return absl::OkStatus();
}

template <class T>
absl::Status ParseStream(InputStream& stream, NumericTable<T>& table) {
  std::string pending;
  for (int64_t line = 0;;) {
    ASSIGN_OR_RETURN(const std::string_view chunk, stream.Read());
    if (chunk.empty()) return ParseLines(pending + '\n', line, table);
    const size_t whole_lines = chunk.rfind('\n') + 1;
    if (whole_lines > 0) {
      RETURN_IF_ERROR(ParseLines(pending.append(chunk, 0, whole_lines), line, table));
      pending.clear();
    }
    if (std::ssize(pending.append(chunk, whole_lines)) > kMaxLineBytes) {
      return MalformedInputError("line ", line + 1, " is longer than the limit of ", kMaxLineBytes,
                                 " bytes");
    }
  }
}

}  // namespace

template <class T>
absl::Status NumericTable<T>::Read(const std::string& name, InputStream& stream) {
  if (present())
    return MalformedInputError("is a second file of the kind of ", file, "; keep only one");
  file = name;
  const auto parse = [this](InputStream& text) { return ParseStream(text, *this); };
  return ReadDecompressed(stream, parse);
}

template <class T>
absl::Status NumericTable<T>::CheckColumns(int64_t expected) const {
  if (columns == expected || columns == 0) return absl::OkStatus();
  return MalformedInputError(file, ": has ", columns, " numbers on a line; expected ", expected);
}

template <class T>
absl::Status NumericTable<T>::CheckRows(int64_t expected, const char* item_name) const {
  if (rows() == expected) return absl::OkStatus();
  return MalformedInputError(file, ": has ", rows(), " lines for ", expected, " ", item_name);
}

template struct NumericTable<int32_t>;
template struct NumericTable<float>;
template struct NumericTable<double>;

}  // namespace augbench
