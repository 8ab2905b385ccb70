#include "datasets/custom/table_labels.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "datasets/custom/class_labels.h"
#include "datasets/custom/given_split.h"
#include "datasets/io/values.h"

namespace augbench {
namespace {

using Type = DataColumn::Type;
using MaskColumns = std::array<const DataColumn*, 3>;  // by SplitSet; null if absent

constexpr std::string_view kSplitErrorHint = "; to have splits drawn instead, give it to --ignore";

// Whether every value names a set, and the training and test sets both occur.
bool HasSetNames(const DataColumn& column) {
  std::set<SplitSet> sets;
  for (int32_t row = 0; column.type == Type::kText && row < column.rows(); ++row) {
    if (IsMissing(column[row])) continue;
    const std::optional<SplitSet> set = ParseSplitSet(column[row]);
    if (!set) return false;
    sets.insert(*set);
  }
  return sets.contains(SplitSet::kTrain) && sets.contains(SplitSet::kTest);
}

std::optional<bool> ParseBoolean(std::string_view cell) {
  const std::string key = NormalizeName(NormalizeInteger(cell));
  if (key == "1" || key == "true" || key == "t" || key == "yes" || key == "y") return true;
  if (IsMissing(key) || key == "0" || key == "false" || key == "f" || key == "no" || key == "n") {
    return false;
  }
  return std::nullopt;
}

bool HasBooleans(const DataColumn& column) {
  if (!column.holds_scalars()) return false;
  for (int32_t row = 0; row < column.rows(); ++row) {
    if (!ParseBoolean(column.FormatCell(row))) return false;
  }
  return true;
}

MaskColumns FindMaskColumns(std::span<const DataColumn* const> columns) {
  MaskColumns masks{};
  bool has_explicit_name = false;
  for (const DataColumn* column : columns) {
    const std::optional<SplitSet> set = ParseMaskName(column->name);
    if (!set || masks[std::to_underlying(*set)] != nullptr || !HasBooleans(*column)) continue;
    masks[std::to_underlying(*set)] = column;
    has_explicit_name |= set != SplitSet::kValidation && !ParseSplitSet(column->name);
  }
  // Without other masks, a column named "test" or "is_valid" is an ordinary feature.
  const bool has_train_and_test = masks.front() != nullptr && masks.back() != nullptr;
  return has_explicit_name || has_train_and_test ? masks : MaskColumns{};
}

absl::Status ReadSplitColumn(const DataTable& table, const DataColumn& column,
                             std::span<const int32_t> row_of_example, Dataset& data) {
  std::vector<std::optional<SplitSet>> sets;
  bool is_empty = true;
  for (const int32_t row : row_of_example) {
    const std::string cell = column.FormatCell(row);
    if (sets.emplace_back(ParseSplitSet(cell))) {
      is_empty = false;
    } else if (!IsMissing(cell)) {
      return table.MakeError(row, column, QuoteText(cell),
                             " is not train, validation, test or empty");
    }
  }
  absl::Status status = is_empty ? absl::OkStatus() : AddGivenSplit(sets, data);
  if (status.ok()) return status;
  return MalformedInputError(table.path.string(), ": column ", QuoteText(column.name), " ",
                             status.message(), kSplitErrorHint);
}

absl::Status ReadMaskColumns(const DataTable& table, const MaskColumns& columns,
                             std::span<const int32_t> row_of_example, Dataset& data) {
  SplitMasks masks;
  std::vector<std::string> names;
  for (size_t set = 0; set < columns.size(); ++set) {
    if (columns[set] == nullptr) continue;
    names.push_back(columns[set]->name);
    for (const int32_t row : row_of_example) {
      masks[set].push_back(*ParseBoolean(columns[set]->FormatCell(row)));
    }
  }
  absl::Status status = names.empty() ? absl::OkStatus() : AddSplitFromMasks(masks, data);
  if (status.ok()) return status;
  return MalformedInputError(table.path.string(), ": the split of ", FormatList(names), ": ",
                             status.message(), kSplitErrorHint);
}

absl::Status ReadSplit(RoleTable& examples, std::span<const int32_t> row_of_example,
                       Dataset& data) {
  constexpr std::string_view kDescription = "the standard split";
  ASSIGN_OR_RETURN(const DataColumn* split, examples.AssignRoleColumn("split", kDescription));
  std::vector<const DataColumn*> candidates = examples.ListUnclaimedColumns();
  std::erase_if(candidates, [&](const DataColumn* column) {
    return examples.options().IsKept(examples.file_name(), column->name) ||
           examples.options().IsCategorical(examples.file_name(), column->name);
  });
  for (const DataColumn* column : candidates) {
    if (!HasSetNames(*column)) continue;
    examples.ClaimColumn(*column, split == nullptr ? kDescription : "left out, as a further split");
    if (split == nullptr) split = column;
  }
  const MaskColumns masks = FindMaskColumns(candidates);
  for (const DataColumn* mask : masks) {
    if (mask == nullptr) continue;
    examples.ClaimColumn(*mask, split == nullptr ? kDescription : "left out, as a further split");
  }
  return split != nullptr ? ReadSplitColumn(examples.table(), *split, row_of_example, data)
                          : ReadMaskColumns(examples.table(), masks, row_of_example, data);
}

}  // namespace

absl::Status SetTableLabels(RoleTable& examples, std::span<const int32_t> row_of_example,
                            std::span<const std::string> unlabeled, Dataset& data) {
  const DataTable& table = examples.table();
  ASSIGN_OR_RETURN(const DataColumn* labels, examples.AssignRoleColumn("label", "the labels"));
  if (examples.options().is_for_inference() && labels == nullptr) {
    data.labels.assign(data.examples(), Dataset::kUnlabeled);
    return absl::OkStatus();
  }
  if (!examples.options().FindAssignedName("label") &&
      !NormalizeName(labels->name).starts_with("label")) {
    data.warnings.push_back(
        absl::StrCat(examples.file_name(), " has no column 'label', so ", QuoteText(labels->name),
                     " holds the labels; --column label=NAME chooses a column."));
  }
  const auto get_label = [&](int32_t example) {
    return labels->FormatCell(row_of_example[example]);
  };
  const auto locate = [&](int32_t example) {
    return table.FormatLocation(row_of_example[example], *labels);
  };
  RETURN_IF_ERROR(SetLabels(
      {.example_count = data.examples(),
       .get_label = get_label,
       .locate = locate,
       .location = absl::StrCat(table.path.string(), ": column ", QuoteText(labels->name)),
       .column = labels->name,
       .verbatim = examples.options().IsCategorical(examples.file_name(), labels->name),
       .is_for_inference = examples.options().is_for_inference()},
      unlabeled, data));
  if (examples.options().is_for_inference()) return absl::OkStatus();
  return ReadSplit(examples, row_of_example, data);
}

}  // namespace augbench
