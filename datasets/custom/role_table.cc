#include "datasets/custom/role_table.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "datasets/io/table_file.h"
#include "datasets/io/values.h"

namespace augbench {
namespace {

using Type = DataColumn::Type;

// The role's own name comes first.
std::vector<std::string> ListNames(std::string_view role, const ColumnOptions& options) {
  if (std::optional<std::string> name = options.FindAssignedName(role)) return {*std::move(name)};
  if (role == "id") return {"id", "node_id", "nodeid", "node id", "node", "vertex", "vertex_id"};
  if (role == "label") return {"label", "labels", "class", "target"};
  if (role == "graph") return {"graph", "graph_id"};
  if (role == "weight") return {"weight", "weights", "edge_weight"};
  if (role == "source") {
    return {"source", "src",    "from",  "source_id", "src_id", "from_id",
            "u",      "node_1", "node1", "id_1",      "id1"};
  }
  if (role == "target") {
    return {"target", "dst",   "to",   "target_id", "dst_id", "to_id",      "v",
            "node_2", "node2", "id_2", "id2",       "dest",   "destination"};
  }
  return {std::string(role)};
}

bool DoAllCellsMatch(const DataColumn& column, bool (*matches)(std::string_view)) {
  if (!column.holds_scalars()) return false;
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (!matches(column.FormatCell(row))) return false;
  }
  return true;
}

bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

// Whether the cells are distinct integers from 0, with at most as many gaps as rows.
bool HasRowNumbers(const DataColumn& column) {
  if (!column.holds_scalars()) return false;
  std::vector<bool> seen(2 * static_cast<size_t>(column.rows()) + 1);
  for (int32_t row = 0; row < column.rows(); ++row) {
    uint64_t number = 0;
    if (!absl::SimpleAtoi(column.FormatCell(row), &number) || number >= seen.size() ||
        seen[number]) {
      return false;
    }
    seen[number] = true;
  }
  return true;
}

bool HasNumericSuffix(std::string_view name, std::string_view stem) {
  return name.starts_with(stem) && IsDigits(name.substr(stem.size()));
}

// Detects the index column that pandas and R write first, and its name after a second export.
bool IsRowIndex(const DataColumn& column, bool is_first) {
  const std::string key = NormalizeName(column.name);
  if (key.starts_with("__index_level_")) return true;
  if (key.empty() || key.starts_with("unnamed: ") || HasNumericSuffix(key, "...")) {
    if (!LooksNumeric(column)) return true;
    return is_first || !key.empty() ? DoAllCellsMatch(column, IsDigits) : HasRowNumbers(column);
  }
  if (key == "index" || key == "level_0") return DoAllCellsMatch(column, IsDigits);
  // A coordinate may be named X too.
  return (HasNumericSuffix(key, "level_") || column.name == "X" ||
          HasNumericSuffix(column.name, "X.")) &&
         HasRowNumbers(column);
}

}  // namespace

RoleTable::RoleTable(DataTable table, std::vector<std::string> required_roles,
                     ColumnOptions& options)
    : table_(std::move(table)),
      file_name_(NormalizeName(table_.path.filename().string())),
      required_roles_(std::move(required_roles)),
      options_(&options) {}

absl::StatusOr<RoleTable> RoleTable::OpenTable(const std::filesystem::path& path,
                                               const TableRoles& roles, const std::string& encoding,
                                               ColumnOptions& options) {
  std::vector<std::string> required = roles.required;
  if (options.is_for_inference()) std::erase(required, "label");
  std::vector<std::string> expected = required;
  for (const std::string& role : roles.optional) {
    if (options.is_for_inference() && role == "split") continue;
    if (options.FindAssignedName(role)) expected.push_back(role);
  }
  std::vector<RequiredColumn> columns;
  columns.reserve(expected.size());
  for (const std::string& role : expected) columns.emplace_back(ListNames(role, options));
  absl::StatusOr<DataTable> table = ReadTable(path, columns, encoding);
  if (absl::IsFailedPrecondition(table.status())) {
    return MalformedInputError(table.status().message(),
                               ". Name another with --column ROLE=NAME; this file needs ",
                               absl::StrJoin(expected, " and "));
  }
  RETURN_IF_ERROR(table.status());
  return RoleTable(*std::move(table), std::move(required), options);
}

absl::StatusOr<const DataColumn*> RoleTable::AssignRoleColumn(std::string_view role,
                                                              std::string_view description) {
  const std::vector<std::string> names = ListNames(role, *options_);
  std::vector<const DataColumn*> candidates;
  for (const std::string& name : names) {
    const DataColumn* column = table_.Find(name);
    if (column == nullptr || claimed_.contains(column) || options_->IsIgnored(file_name_, name)) {
      continue;
    }
    if (name != names.front() &&
        (options_->IsAssigned(name) ||
         (role == "label" && options_->FindExpectedColumn(name) != nullptr)))
      continue;
    candidates.push_back(column);
    if (name == names.front()) break;
  }
  if (candidates.size() > 1) {
    return MalformedInputError(table_.path.string(), ": either of the columns ",
                               QuoteText(candidates[0]->name), " and ",
                               QuoteText(candidates[1]->name), " could be the ", role,
                               "; choose with --column ", role, "=NAME");
  }
  if (candidates.empty()) {
    if (!std::ranges::contains(required_roles_, role)) return nullptr;
    return MalformedInputError(
        table_.path.string(), ": the column ", QuoteText(names.front()),
        " is needed, so it can neither be ignored nor have two roles. To ignore it in "
        "another file, give --ignore FILE:NAME");
  }
  const DataColumn* column = candidates.front();
  if (!column->holds_scalars() || column->type == Type::kTimestamp) {
    return MalformedInputError(table_.path.string(), ": column ", QuoteText(column->name),
                               " is the ", role, ", so it must hold text or numbers");
  }
  ClaimColumn(*column, description);
  return column;
}

void RoleTable::ClaimColumn(const DataColumn& column, std::string_view description) {
  claimed_.insert(&column);
  notes_.Add(file_name_, column.name.empty() ? "without a name" : column.name, description);
}

std::vector<const DataColumn*> RoleTable::ListUnclaimedColumns() {
  std::vector<std::pair<std::string, const DataColumn*>> by_name;
  for (const DataColumn& column : table_.columns) {
    if (!claimed_.contains(&column)) by_name.emplace_back(NormalizeName(column.name), &column);
  }
  std::ranges::stable_sort(by_name, IsNaturallyLess, &decltype(by_name)::value_type::first);
  std::vector<const DataColumn*> unclaimed;
  for (const auto& [key, column] : by_name) {
    if (options_->IsIgnored(file_name_, column->name)) {
      ClaimColumn(*column, "ignored, as asked");
    } else if (options_->is_for_inference()) {
      if (options_->FindExpectedColumn(column->name) != nullptr) unclaimed.push_back(column);
    } else if (DoAllCellsMatch(*column, IsMissing)) {
      if (!key.empty()) ClaimColumn(*column, "left out, as there are no values");
    } else if (!options_->IsKept(file_name_, column->name) &&
               IsRowIndex(*column, column == table_.columns.data())) {
      ClaimColumn(*column, "left out, as a row index");
    } else {
      unclaimed.push_back(column);
    }
  }
  return unclaimed;
}

}  // namespace augbench
