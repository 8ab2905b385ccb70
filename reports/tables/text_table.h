#ifndef REPORTS_TABLES_TEXT_TABLE_H_
#define REPORTS_TABLES_TEXT_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace augbench {

// A table of unescaped text, which renders as Markdown or LaTeX.
struct TextTable {
  enum class Style : uint8_t {
    kPlain,
    kBold,
    kSmall,
    kDetail,  // small, and too long for a printed page
  };
  struct Line {
    std::string text;  // an empty line is omitted
    Style style = Style::kPlain;
  };
  using TableCell = std::vector<Line>;

  void AddRow(const std::vector<std::string>& texts) {
    std::vector<TableCell>& row = rows.emplace_back();
    for (const std::string& text : texts) row.push_back({{text}});
  }

  std::string heading;
  std::string legend;
  std::vector<std::string> header;
  std::vector<std::vector<TableCell>> rows;
  // If positive, this many leading columns identify a row, and a printed table may be split between
  // the other columns.
  size_t key_column_count = 0;
};

// Makes any text safe inside a line or a table cell of Markdown.
std::string EscapeMarkdown(std::string_view text);

// Returns a subsection of the report, or nothing if the table has no rows.
std::string RenderMarkdown(const TextTable& text_table);

}  // namespace augbench

#endif  // REPORTS_TABLES_TEXT_TABLE_H_
