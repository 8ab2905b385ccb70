#include "datasets/io/table.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "datasets/io/text.h"

namespace augbench {
namespace {

const DataTable::Part* FindPart(const DataTable& table, int32_t row) {
  const auto next = std::ranges::upper_bound(table.parts, row, {}, &DataTable::Part::first_row);
  return next == table.parts.begin() ? nullptr : &*(next - 1);
}

absl::Status AppendColumn(const DataColumn& from, DataColumn& to) {
  if (from.type != to.type)
    return MalformedInputError("has a different type than in the first file");
  const uint32_t start = to.offsets.back();
  if (int64_t{start} + from.offsets.back() > kMaxTextBytes) {
    return MalformedInputError("exceeds the limit of ", kMaxTextBytes, " bytes");
  }
  for (const uint32_t end : from.offsets | std::views::drop(1)) to.offsets.push_back(start + end);
  to.text += from.text;
  to.integers.append_range(from.integers);
  to.reals.append_range(from.reals);
  return absl::OkStatus();
}

}  // namespace

std::string FormatReal(double value) {
  if (std::isnan(value)) return "";
  const bool is_integer = std::abs(value) < 0x1p63 && value == std::trunc(value);
  return is_integer ? absl::StrCat(static_cast<int64_t>(value)) : std::format("{}", value);
}

int32_t DataColumn::rows() const {
  if (type == Type::kText || type == Type::kList) return static_cast<int32_t>(offsets.size() - 1);
  return static_cast<int32_t>(integers.size() + reals.size());
}

std::string DataColumn::FormatCell(int32_t row) const {
  if (type == Type::kText) return std::string((*this)[row]);
  if (type != Type::kInteger) return FormatReal(reals[row]);
  return integers[row] == kNullInteger ? "" : absl::StrCat(integers[row]);
}

std::vector<std::string> FindMissingColumns(std::span<const std::string> names,
                                            std::span<const RequiredColumn> required) {
  absl::flat_hash_set<std::string> keys;
  for (const std::string& name : names) keys.insert(NormalizeName(name));
  const auto is_present = [&](const std::string& name) {
    return keys.contains(NormalizeName(name));
  };
  std::vector<std::string> missing;
  for (const RequiredColumn& column : required) {
    if (std::ranges::none_of(column.names, is_present)) missing.push_back(column.names.front());
  }
  return missing;
}

absl::Status CheckColumnNames(std::span<const std::string> names,
                              std::span<const RequiredColumn> required) {
  if (std::ssize(names) > kMaxTableColumns) {
    return MalformedInputError("has ", names.size(), " columns; the limit is ", kMaxTableColumns);
  }
  if (std::vector<std::string> missing = FindMissingColumns(names, required); !missing.empty()) {
    for (std::string& name : missing) name = QuoteText(name);
    return absl::FailedPreconditionError(
        absl::StrCat("has no column", missing.size() > 1 ? "s " : " ", FormatList(missing),
                     "; it has ", FormatList(names)));
  }
  absl::flat_hash_set<std::string> keys;
  for (const std::string& name : names) {
    if (!name.empty() && !keys.insert(NormalizeName(name)).second) {
      return MalformedInputError("the header names two columns ", QuoteText(name));
    }
  }
  return absl::OkStatus();
}

int32_t DataTable::rows() const {
  const auto column = std::ranges::find_if(
      columns, [](const DataColumn& next) { return next.type != DataColumn::Type::kUnsupported; });
  return column == columns.end() ? 0 : column->rows();
}

const DataColumn* DataTable::Find(std::string_view name) const {
  const auto found = std::ranges::find(columns, NormalizeName(name), [](const DataColumn& column) {
    return NormalizeName(column.name);
  });
  return found == columns.end() ? nullptr : &*found;
}

std::string DataTable::FormatRow(int32_t row) const {
  if (std::ssize(lines) == rows()) return absl::StrCat("line ", lines[row]);
  const Part* part = FindPart(*this, row);
  return absl::StrCat("row ", row + 1 - (part == nullptr ? 0 : part->first_row));
}

std::string DataTable::FormatLocation(int32_t row, const DataColumn& column) const {
  const Part* part = FindPart(*this, row);
  return absl::StrCat((part == nullptr ? path : part->path).string(), ": ", FormatRow(row),
                      ", column '", column.name, "'");
}

absl::Status DataTable::AppendPart(DataTable part) {
  parts.push_back({part.path, rows()});
  lines.append_range(part.lines);
  if (parts.size() == 1) {
    separator = part.separator;
    columns = std::move(part.columns);
    return absl::OkStatus();
  }
  if ((int64_t{rows()} + part.rows()) * std::ssize(columns) > kMaxTableCells) {
    return MalformedInputError(path.string(), ": has more than the limit of ", kMaxTableCells,
                               " cells");
  }
  absl::flat_hash_map<std::string, const DataColumn*> column_of_name;
  for (const DataColumn& column : part.columns)
    column_of_name[NormalizeName(column.name)] = &column;
  for (DataColumn& column : columns) {
    const DataColumn* other = column_of_name[NormalizeName(column.name)];
    if (other == nullptr || part.columns.size() != columns.size()) {
      return MalformedInputError(part.path.string(), ": has other columns than ",
                                 parts.front().path.string());
    }
    RETURN_IF_ERROR(
        AnnotateStatus(absl::StrCat(part.path.string(), ": column ", QuoteText(column.name)),
                       AppendColumn(*other, column)));
  }
  return absl::OkStatus();
}

}  // namespace augbench
