#include "datasets/io/csv.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "arrow/csv/parser.h"
#include "arrow/memory_pool.h"
#include "arrow/util/utf8.h"
#include "datasets/io/stream.h"
#include "datasets/io/text.h"
#include "unicode/ucnv.h"
#include "unicode/unistr.h"

namespace augbench {

namespace {

using arrow::csv::BlockParser;
using arrow::csv::InvalidRow;

constexpr size_t kMaxTranscodedBytes = 512 << 20;  // ICU counts in 32 bits
constexpr size_t kMaxRowBytes = 4 << 20;
constexpr size_t kCellsPerBlock = 1 << 20;
constexpr uint32_t kMaxHeaderLine = 50;

// The text that is still to be read. It ends with a line break.
struct Cursor {
  std::string_view rest;
  uint32_t line = 1;

  // The parser would take the halves of a divided CR LF for two line breaks.
  std::string_view PeekBlock() const {
    return absl::StripSuffix(rest.substr(0, kMaxRowBytes), "\r");
  }

  void SkipLine() {
    rest.remove_prefix(rest.find_first_of("\r\n"));
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    ++line;
  }
};

arrow::csv::ParseOptions MakeParseOptions(char separator) {
  arrow::csv::ParseOptions options;
  options.delimiter = separator;
  options.newlines_in_values = true;
  options.ignore_empty_lines = false;  // so that they are counted
  return options;
}

std::string_view TrimCell(const uint8_t* data, uint32_t size, bool quoted) {
  const std::string_view cell =
      absl::StripAsciiWhitespace(std::string_view(reinterpret_cast<const char*>(data), size));
  // The parser does not know a quote that follows a space.
  const bool still_quoted = !quoted && cell.size() > 1 && cell[0] == '"' && cell.back() == '"';
  return still_quoted ? absl::StripAsciiWhitespace(cell.substr(1, cell.size() - 2)) : cell;
}

absl::StatusOr<std::string> ReadBytes(InputStream& stream) {
  std::string bytes;
  while (std::max<int64_t>(stream.remaining(), 0) + std::ssize(bytes) <= kMaxTextBytes) {
    if (bytes.empty()) bytes.reserve(std::max<int64_t>(stream.remaining(), 0) + 1);
    ASSIGN_OR_RETURN(const std::string_view chunk, stream.Read());
    if (chunk.empty()) return bytes;
    bytes += chunk;
  }
  return MalformedInputError("has more than the limit of ", kMaxTextBytes, " bytes");
}

absl::StatusOr<std::string> DecodeToUtf8(std::string bytes, const std::string& given_encoding) {
  UErrorCode error = U_ZERO_ERROR;
  const char* marked_encoding = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<int32_t>(std::min<size_t>(bytes.size(), 4)), nullptr, &error);
  const std::string encoding = marked_encoding != nullptr ? marked_encoding : given_encoding;
  if (bytes.empty() || encoding.empty() || ucnv_compareNames(encoding.c_str(), "UTF-8") == 0) {
    return bytes;
  }
  if (bytes.size() > kMaxTranscodedBytes) {
    return MalformedInputError("has ", bytes.size(), " bytes; the limit outside UTF-8 is ",
                               kMaxTranscodedBytes);
  }
  const icu::UnicodeString text(bytes.data(), static_cast<int32_t>(bytes.size()), encoding.c_str());
  if (text.isBogus() != 0) {
    return MalformedInputError("--encoding ", QuoteText(encoding),
                               " is unknown; expected a name such as latin1, cp1252 or utf-16le");
  }
  if (const int32_t index = text.indexOf(u'\uFFFD'); index >= 0) {
    return MalformedInputError("character ", index + 1, " is not valid ", encoding,
                               "; check --encoding");
  }
  return text.toUTF8String<std::string>();
}

// UTF-16 without a byte-order mark can be valid UTF-8, but is full of zero bytes.
bool IsUtf8Text(std::string_view text) {
  return arrow::util::ValidateUTF8(text) && !text.contains('\0');
}

absl::Status CheckUtf8(std::string_view text) {
  arrow::util::InitializeUTF8();
  if (IsUtf8Text(text)) return absl::OkStatus();
  Cursor cursor{text};
  while (IsUtf8Text(cursor.rest.substr(0, cursor.rest.find_first_of("\r\n")))) cursor.SkipLine();
  return MalformedInputError("line ", cursor.line,
                             " is not UTF-8 text; name the file's encoding with --encoding, as in "
                             "--encoding cp1252");
}

struct Header {
  char separator = ',';
  std::vector<std::string> names;
  size_t missing_count = 0;  // of the required columns
  uint32_t bytes = 0;
};

Header ParseHeader(const Cursor& cursor, char separator, std::span<const RequiredColumn> required) {
  Header header{.separator = separator};
  BlockParser parser(arrow::system_memory_pool(), MakeParseOptions(separator), /*num_cols=*/-1,
                     /*first_row=*/-1, /*max_num_rows=*/1);
  if (parser.Parse(cursor.PeekBlock(), &header.bytes).ok() && parser.num_rows() == 1) {
    ARROW_UNUSED(parser.VisitLastRow([&](const uint8_t* data, uint32_t size, bool quoted) {
      header.names.emplace_back(TrimCell(data, size, quoted));
      return arrow::Status::OK();
    }));
  }
  // SNAP's files put their header in a comment.
  if (!header.names.empty() && header.names.front().starts_with("# ") &&
      !FindMissingColumns(header.names, required).empty())
    header.names.front().erase(0, 2);
  header.missing_count = FindMissingColumns(header.names, required).size();
  return header;
}

// Leaves the cursor after the header. If no line has all the required columns, returns the one
// that lacks the fewest.
absl::StatusOr<Header> FindHeader(Cursor& cursor, std::span<const RequiredColumn> required,
                                  std::string_view separators) {
  Header nearest;
  Cursor start = cursor;
  for (; cursor.line <= kMaxHeaderLine && !cursor.rest.empty(); cursor.SkipLine()) {
    // It would not parse, and so be skipped as a title.
    if (cursor.rest.find_first_of("\r\n") >= kMaxRowBytes) {
      return MalformedInputError("line ", cursor.line, " exceeds ", kMaxRowBytes >> 20, " MiB");
    }
    for (const char separator : separators) {
      Header header = ParseHeader(cursor, separator, required);
      if (header.names.size() < 2) continue;
      if (header.missing_count == 0) {
        for (const char* end = cursor.rest.data() + header.bytes; cursor.rest.data() < end;)
          cursor.SkipLine();
        return header;
      }
      if (nearest.names.empty() || header.missing_count < nearest.missing_count) {
        nearest = std::move(header);
      }
    }
  }
  if (!nearest.names.empty()) return nearest;
  // No line has two cells, so the first is not a title but the header of a single column.
  if (Header header = ParseHeader(start, separators.front(), required);
      !header.names.empty() && !header.names.front().empty() && header.missing_count == 0) {
    start.SkipLine();
    cursor = start;
    return header;
  }
  return MalformedInputError("holds no table; it needs a header row",
                             required.empty() ? "" : " with ",
                             FormatList(FindMissingColumns({}, required)));
}

// A row with another number of fields than the header.
struct RaggedRow {
  int32_t field_count;
  bool blank;
  bool spaced_quote;

  std::string_view GetErrorHint(int32_t width) const {
    if (spaced_quote) return "; remove the space before the opening quote, which hides it";
    return field_count > width ? "; quote values that hold the separator, and name every column"
                               : "";
  }
};

// Whether a quoted cell holds the end of one row, any whole rows, and the start of another.
bool ContainsRows(std::string_view cell, int32_t column, int32_t width, char separator) {
  if (cell.find_first_of("\r\n") == std::string_view::npos) return false;
  const std::vector<std::string_view> lines = absl::StrSplit(cell, absl::ByAnyChar("\r\n"));
  const auto count_fields = [&](std::string_view line) {
    return std::ranges::count(line, separator) + 1;
  };
  const auto is_row = [&](std::string_view line) {
    return line.empty() || count_fields(line) == width;
  };
  return count_fields(lines.front()) == width - column &&
         count_fields(lines.back()) == column + 1 &&
         std::all_of(lines.begin() + 1, lines.end() - 1, is_row);
}

// Marks the rows that hold anything, which the first column mostly settles.
std::vector<bool> FindNonEmptyRows(const BlockParser& parser) {
  std::vector<bool> non_empty(parser.num_rows());
  for (int32_t column = 0, undecided_count = parser.num_rows();
       column < parser.num_cols() && undecided_count > 0; ++column) {
    int32_t row = 0;
    ARROW_UNUSED(parser.VisitColumn(column, [&](const uint8_t* data, uint32_t size, bool quoted) {
      if (!non_empty[row] && !TrimCell(data, size, quoted).empty()) {
        non_empty[row] = true;
        --undecided_count;
      }
      ++row;
      return arrow::Status::OK();
    }));
  }
  return non_empty;
}

absl::Status ReadBlock(Cursor& cursor, DataTable& table) {
  std::map<int64_t, RaggedRow> ragged_rows;  // by position among all rows of the block
  arrow::csv::ParseOptions options = MakeParseOptions(table.separator);
  options.invalid_row_handler = [&](const InvalidRow& row) {
    const std::string blank_characters = {' ', '\t', '\r', '\n', '"', table.separator};
    ragged_rows[row.number] = {
        row.actual_columns, row.text.find_first_not_of(blank_characters) == std::string_view::npos,
        absl::StrContains(row.text, std::string{table.separator, ' ', '"'})};
    return arrow::csv::InvalidRowResult::Skip;
  };
  const auto width = static_cast<int32_t>(table.columns.size());
  BlockParser parser(arrow::system_memory_pool(), options, width, /*first_row=*/0,
                     static_cast<int32_t>(kCellsPerBlock / width));
  uint32_t bytes = 0;
  if (const arrow::Status status = parser.Parse(cursor.PeekBlock(), &bytes); !status.ok()) {
    return MalformedInputError("from line ", cursor.line, ": ", status.message());
  }
  if (bytes == 0) {
    return MalformedInputError("line ", cursor.line,
                               " opens a quote that is never closed, or exceeds ",
                               kMaxRowBytes >> 20, " MiB");
  }
  cursor.rest.remove_prefix(bytes);

  const std::vector<bool> non_empty = FindNonEmptyRows(parser);
  std::vector<uint32_t> inner_breaks(parser.num_rows());
  std::vector<bool> contains_rows(parser.num_rows());
  for (int32_t column = 0; column < width; ++column) {
    int32_t row = 0;
    ARROW_UNUSED(parser.VisitColumn(column, [&](const uint8_t* data, uint32_t size, bool quoted) {
      if (non_empty[row]) table.columns[column].AppendText(TrimCell(data, size, quoted));
      if (quoted) {
        const std::string_view cell(reinterpret_cast<const char*>(data), size);
        inner_breaks[row] += std::ranges::count(cell, '\n');
        if (ContainsRows(cell, column, width, table.separator)) contains_rows[row] = true;
      }
      ++row;
      return arrow::Status::OK();
    }));
  }
  for (int32_t position = 0, row = 0; position < parser.total_num_rows();
       ++position, ++cursor.line) {
    if (const auto ragged = ragged_rows.find(position); ragged == ragged_rows.end()) {
      if (contains_rows[row]) {
        return MalformedInputError(
            "line ", cursor.line,
            " opens a quote around lines that look like rows; remove the stray quotes "
            "or, if it is one cell, its line breaks");
      }
      if (non_empty[row]) table.lines.push_back(cursor.line);
      cursor.line += inner_breaks[row++];
    } else if (!ragged->second.blank) {
      return MalformedInputError(
          "line ", cursor.line, " has ", FormatCount(ragged->second.field_count, "field"),
          ", but the header has ", width, ragged->second.GetErrorHint(width));
    }
  }
  return absl::OkStatus();
}

absl::Status ParseTable(std::string text, std::span<const RequiredColumn> required,
                        DataTable& table) {
  // Every row is then complete, so any unparsed text implies an unterminated quote.
  if (!text.ends_with('\n')) text += '\n';
  RETURN_IF_ERROR(CheckUtf8(text));
  Cursor cursor{absl::StripPrefix(text, "\xEF\xBB\xBF")};
  // Spaces come last, since any title would split at them.
  Cursor spaced_cursor = cursor;
  absl::StatusOr<Header> found = FindHeader(cursor, required, ",;\t|");
  if (!required.empty() && (!found.ok() || found->missing_count > 0)) {
    if (absl::StatusOr<Header> spaced = FindHeader(spaced_cursor, required, " ");
        spaced.ok() && spaced->missing_count == 0) {
      found = std::move(spaced);
      cursor = spaced_cursor;
    }
  }
  ASSIGN_OR_RETURN(const Header header, std::move(found));
  RETURN_IF_ERROR(CheckColumnNames(header.names, required));
  table.separator = header.separator;
  for (const std::string& name : header.names) table.columns.push_back({.name = name});
  while (!cursor.rest.empty()) {
    RETURN_IF_ERROR(ReadBlock(cursor, table));
    if (table.rows() * std::ssize(table.columns) > kMaxTableCells) {
      return MalformedInputError("has more than the limit of ", kMaxTableCells, " cells");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<DataTable> ReadCsv(const std::filesystem::path& path,
                                  std::span<const RequiredColumn> required,
                                  const std::string& encoding) {
  DataTable table{.path = path};
  const auto parse = [&](InputStream& stream) {
    ASSIGN_OR_RETURN(std::string text, ReadBytes(stream));
    ASSIGN_OR_RETURN(text, DecodeToUtf8(std::move(text), encoding));
    return ParseTable(std::move(text), required, table);
  };
  RETURN_IF_ERROR(
      ReadPlainFile(path, [&](InputStream& file) { return ReadDecompressed(file, parse); }));
  return table;
}

}  // namespace augbench
