#include "reports/tables/latex_document.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "reports/tables/latex_text.h"

namespace augbench {
namespace {

// Widths are estimates in characters of \small text, of about 4.6 pt each.
constexpr size_t kColumnPadding = 2;
constexpr size_t kMaxSingleColumnWidth = 54;
constexpr size_t kMaxTableWidth = 116;
constexpr size_t kMaxLineCount = 34;
constexpr size_t kLineLength = 28;
constexpr size_t kHeaderLineLength = 14;
// LaTeX fails if it has to defer many more floats than this.
constexpr size_t kMaxPendingFloatCount = 24;

struct LatexCell {
  std::string latex;
  size_t width = 0;
  size_t line_count = 0;  // 0 if the cell is empty
};

using LatexRow = std::vector<LatexCell>;

LatexCell RenderCell(const TextTable::TableCell& cell, size_t line_length) {
  using enum TextTable::Style;
  std::vector<std::string> lines;
  size_t width = 0;
  for (const auto& [text, style] : cell) {
    if (style == kDetail) continue;
    for (auto [latex, character_count] : WrapLatexText(text, line_length)) {
      if (style == kBold) latex = absl::StrCat("\\textbf{", latex, "}");
      if (style == kSmall) latex = absl::StrCat("{\\scriptsize ", latex, "}");
      width = std::max(width, style == kSmall ? character_count * 7 / 9 : character_count);
      lines.push_back(std::move(latex));
    }
  }
  if (lines.empty()) return {"--"};
  if (lines.size() == 1) return {lines.front(), width, 1};
  return {absl::StrCat("\\begin{tabular}[t]{@{}l@{}}", absl::StrJoin(lines, " \\\\ "),
                       "\\end{tabular}"),
          width, lines.size()};
}

// Returns the end index of each part.
std::vector<size_t> PartitionGreedily(std::span<const size_t> sizes, size_t limit) {
  std::vector<size_t> ends;
  size_t total = 0;
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (i > 0 && total + sizes[i] > limit) {
      ends.push_back(i);
      total = 0;
    }
    total += sizes[i];
  }
  ends.push_back(sizes.size());
  return ends;
}

// Splits `items` into the fewest consecutive parts whose sizes sum to at most `limit`, and balances
// them. An item that exceeds the limit is a part of its own.
template <class Item>
std::vector<std::span<const Item>> Partition(const std::vector<Item>& items, size_t limit,
                                             auto get_size) {
  const std::vector<size_t> sizes(std::from_range, std::views::transform(items, get_size));
  const size_t part_count = PartitionGreedily(sizes, limit).size();
  while (limit > 0 && PartitionGreedily(sizes, limit - 1).size() == part_count) --limit;
  std::vector<std::span<const Item>> parts;
  size_t begin = 0;
  for (const size_t end : PartitionGreedily(sizes, limit)) {
    parts.emplace_back(items.data() + begin, end - begin);
    begin = end;
  }
  return parts;
}

// A table, or the part of it that one float holds.
struct Tabular {
  size_t GetColumnWidth(size_t column) const {
    size_t width = header[column].width;
    for (const LatexRow& row : rows) width = std::max(width, row[column].width);
    return width + kColumnPadding;
  }

  // Returns the width of the first `column_count` columns.
  size_t GetWidth(size_t column_count) const {
    size_t width = 0;
    for (size_t column = 0; column < column_count; ++column) width += GetColumnWidth(column);
    return width;
  }

  LatexRow header;
  std::vector<LatexRow> rows;
};

Tabular RenderCells(const TextTable& table) {
  Tabular tabular;
  for (const std::string& name : table.header)
    tabular.header.push_back(RenderCell({{name}}, kHeaderLineLength));
  for (const std::vector<TextTable::TableCell>& cells : table.rows) {
    LatexRow& row = tabular.rows.emplace_back();
    for (const TextTable::TableCell& cell : cells) row.push_back(RenderCell(cell, kLineLength));
    row.resize(table.header.size(), RenderCell({}, kLineLength));
  }
  return tabular;
}

// Returns the key columns and `columns`, without the rows that are empty in the latter.
Tabular SelectColumns(const Tabular& tabular, size_t key_count, std::span<const size_t> columns) {
  const auto select = [&](const LatexRow& row) {
    LatexRow selected(std::from_range, std::views::take(row, key_count));
    for (const size_t column : columns) selected.push_back(row[column]);
    return selected;
  };
  Tabular selected = {select(tabular.header)};
  for (const LatexRow& row : tabular.rows) {
    if (std::ranges::any_of(columns, [&](size_t column) { return row[column].line_count > 0; }))
      selected.rows.push_back(select(row));
  }
  return selected;
}

size_t CountLines(const LatexRow& row) {
  return std::ranges::max_element(row, {}, &LatexCell::line_count)->line_count;
}

std::vector<Tabular> SplitTabular(const Tabular& tabular, size_t key_count) {
  const std::vector<size_t> columns(std::from_range,
                                    std::views::iota(key_count, tabular.header.size()));
  const size_t available_width =
      key_count == 0 ? tabular.GetWidth(columns.size())
                     : kMaxTableWidth - std::min(tabular.GetWidth(key_count), kMaxTableWidth);
  const auto get_width = [&](size_t column) { return tabular.GetColumnWidth(column); };
  std::vector<Tabular> parts;
  for (const std::span<const size_t> part : Partition(columns, available_width, get_width)) {
    const Tabular selected = SelectColumns(tabular, key_count, part);
    if (selected.rows.empty()) continue;
    for (const std::span<const LatexRow> rows : Partition(selected.rows, kMaxLineCount, CountLines))
      parts.push_back({selected.header, {rows.begin(), rows.end()}});
  }
  return parts;
}

std::string FormatRow(const LatexRow& row) {
  return absl::StrJoin(row, " & ",
                       [](std::string* out, const LatexCell& cell) { *out += cell.latex; }) +
         " \\\\\n";
}

// Consecutive rows with the same first cell form a group, which prints that cell once.
std::string FormatBody(const std::vector<LatexRow>& rows) {
  const auto are_in_one_group = [](const LatexRow& a, const LatexRow& b) {
    return a.front().latex == b.front().latex;
  };
  const bool has_groups = std::ranges::adjacent_find(rows, are_in_one_group) != rows.end();
  std::string body;
  for (size_t i = 0; i < rows.size(); ++i) {
    LatexRow row = rows[i];
    if (i > 0 && are_in_one_group(rows[i - 1], row)) {
      row.front().latex.clear();
    } else if (i > 0 && has_groups) {
      body += "\\midrule\n";
    }
    body += FormatRow(row);
  }
  return body;
}

std::string FormatFloat(const Tabular& tabular, std::string_view caption, std::string_view label) {
  const size_t column_count = tabular.header.size();
  return absl::StrFormat(
      R"(
\begin{%1$s}[tp]
\centering
\caption{%2$s}
\label{%3$s}
\smallskip\small\setlength{\tabcolsep}{4pt}
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\resizebox*{!}{\ifdim\totalheight>.7\textheight.7\textheight\else\totalheight\fi}{%%
\begin{tabular}{%4$s}
\toprule
%5$s\midrule
%6$s\bottomrule
\end{tabular}}}
\end{%1$s}
)",
      tabular.GetWidth(column_count) > kMaxSingleColumnWidth ? "table*" : "table", caption, label,
      std::string(column_count, 'l'), FormatRow(tabular.header), FormatBody(tabular.rows));
}

}  // namespace

void LatexDocument::AddTable(std::string_view title, const TextTable& table) {
  const std::string name = title.empty() ? table.heading : absl::StrCat(title, ". ", table.heading);
  std::string first_label;
  for (const Tabular& part : SplitTabular(RenderCells(table), table.key_column_count)) {
    if (!labels_.empty() && labels_.size() % kMaxPendingFloatCount == 0) text_ += "\n\\clearpage\n";
    const std::string label = MakeUniqueLabel(name);
    const std::string caption =
        first_label.empty() ? EscapeLatexParagraph(absl::StrCat(name, ". ", table.legend))
                            : absl::StrCat(EscapeLatexParagraph(name),
                                           ", continued from Table~\\ref{", first_label, "}.");
    if (first_label.empty()) first_label = label;
    text_ += FormatFloat(part, caption, label);
  }
}

std::string LatexDocument::MakeUniqueLabel(std::string_view name) {
  std::string words = absl::AsciiStrToLower(name);
  std::ranges::replace_if(words, [](unsigned char c) { return !absl::ascii_isalnum(c); }, ' ');
  const std::string stem =
      "tab:" + absl::StrJoin(absl::StrSplit(words, ' ', absl::SkipEmpty()), "-");
  std::string label = stem;
  for (int number = 2; !labels_.insert(label).second; ++number)
    label = absl::StrCat(stem, "-", number);
  return label;
}

}  // namespace augbench
