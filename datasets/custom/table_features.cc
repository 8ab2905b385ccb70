#include "datasets/custom/table_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "datasets/formats/sparse_matrix.h"
#include "datasets/io/values.h"

namespace augbench {
namespace {

using Kind = RawColumn::Kind;
using Type = DataColumn::Type;

// Numbers the categories in natural order, so that their order in the file does not matter.
void SortCategories(RawColumn& column) {
  std::vector<int32_t> order(column.categories.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, IsNaturallyLess,
                    [&](int32_t code) -> std::string_view { return column.categories[code]; });
  std::vector<int32_t> new_code(order.size());
  std::vector<std::string> sorted;
  for (const int32_t code : order) {
    new_code[code] = static_cast<int32_t>(sorted.size());
    sorted.push_back(std::move(column.categories[code]));
  }
  column.categories = std::move(sorted);
  for (int32_t& code : column.codes) {
    if (code != RawColumn::kMissingCategory) code = new_code[code];
  }
}

// Names and addresses would each become a feature of one node, from which nothing generalizes.
bool LooksLikeTextId(const RawColumn& column) {
  constexpr int64_t kMinRowCount = 5;
  constexpr int64_t kMaxPlainCategories = 20;
  const int64_t row_count = std::ssize(column.codes);
  const int64_t category_count = std::ssize(column.categories);
  return (category_count == row_count && row_count >= kMinRowCount) ||
         category_count > std::max(kMaxPlainCategories, (row_count - column.CountMissing()) / 2);
}

bool IsIndex(double value) { return value >= 0 && value == std::trunc(value); }

// Lists hold a value for each position, unless they can be sets of indices: non-negative integers,
// in lists that differ in length or mostly have no repeat.
bool HasVectors(const DataColumn& lists) {
  if (!std::ranges::all_of(lists.reals, IsIndex)) return true;
  size_t length = 0;
  int64_t repeat_vote_margin = 0;
  for (int32_t row = 0; row < lists.rows(); ++row) {
    std::vector<double> items(std::from_range, lists.GetList(row));
    if (items.empty()) continue;
    if (length != 0 && items.size() != length) return false;
    length = items.size();
    std::ranges::sort(items);
    repeat_vote_margin += std::ranges::adjacent_find(items) == items.end() ? -1 : 1;
  }
  return repeat_vote_margin > 0;
}

class FeatureReader {
 public:
  FeatureReader(RoleTable& table, std::span<const int32_t> row_of_node, RawDataset& raw)
      : table_(table), row_of_node_(row_of_node), raw_(raw) {}

  absl::Status ReadColumn(const DataColumn& column, const NumberParser& numbers) {
    const DataTable& table = table_.table();
    if (column.name.empty()) {
      return MalformedInputError(
          table.path.string(), ": column ", &column - table.columns.data() + 1,
          " has no name, and its numbers are not a row index; name it or remove it");
    }
    const ColumnOptions::ExpectedColumn* expected =
        table_.options().FindExpectedColumn(column.name);
    // A trained model's data may have too few rows to infer the kind from.
    const auto is_kind = [&](Kind kind, bool (*looks_like)(const DataColumn&)) {
      return expected == nullptr ? looks_like(column)
                                 : !expected->is_list && expected->kind == kind;
    };
    if (column.type == Type::kUnsupported) {
      Warn(column, "left out, as its type is not text, a number, a date or a list of numbers");
    } else if (column.type == Type::kList) {
      return AppendLists(column);
    } else if (IsDeclaredCategorical(column)) {
      AppendCategories(column, /*keep=*/true);
    } else if (is_kind(Kind::kNumber, LooksNumeric)) {
      ASSIGN_OR_RETURN(
          const std::vector<double> values,
          numbers.ParseColumn(column,
                              ", unlike other values of the column; correct or empty the "
                              "cell, or give the column to --categorical or --ignore"));
      AppendNumbers(column.name, Kind::kNumber, [&](int32_t row) { return values[row]; });
    } else if (is_kind(Kind::kTimestamp, LooksLikeTimestamps)) {
      ASSIGN_OR_RETURN(const std::vector<double> times, ParseTimestamps(table, column));
      AppendNumbers(column.name, Kind::kTimestamp, [&](int32_t row) { return times[row]; });
    } else if (expected == nullptr ? LooksLikeLists(column) : expected->is_list) {
      ASSIGN_OR_RETURN(const DataColumn lists, ParseLists(table, column));
      return AppendLists(lists);
    } else {
      AppendCategories(
          column, expected != nullptr || table_.options().IsKept(table_.file_name(), column.name));
    }
    return absl::OkStatus();
  }

 private:
  // In a set of graphs, a node's label is its type, such as its chemical element.
  bool IsDeclaredCategorical(const DataColumn& column) const {
    const std::string key = NormalizeName(column.name);
    return table_.options().IsCategorical(table_.file_name(), column.name) ||
           (raw_.data.task() == TaskKind::kGraphs &&
            (key == "label" ||
             key == NormalizeName(table_.options().FindAssignedName("label").value_or(""))));
  }

  void Warn(const DataColumn& column, std::string_view remark) {
    ColumnNotes warning;
    warning.Add(table_.file_name(), column.name, remark);
    warning.AppendTo(raw_.data.warnings);
  }

  template <class GetValue>
  void AppendNumbers(std::string name, Kind kind, GetValue get_value) {
    std::vector<double> values;
    values.reserve(row_of_node_.size());
    for (const int32_t row : row_of_node_) values.push_back(row < 0 ? NAN : get_value(row));
    raw_.features.push_back({.source = table_.file_name(), .name = std::move(name), .kind = kind});
    raw_.features.back().SetNumbers(values);
  }

  void AppendCategories(const DataColumn& column, bool keep) {
    RawColumn feature{.source = table_.file_name(), .name = column.name, .kind = Kind::kCategory};
    absl::flat_hash_map<std::string, int32_t> code_of_text;
    for (const int32_t row : row_of_node_) {
      std::string text = row < 0 ? "" : NormalizeUnicode(column.FormatCell(row));
      if (IsMissing(text)) {
        feature.codes.push_back(RawColumn::kMissingCategory);
        continue;
      }
      const auto [entry, is_new] = code_of_text.try_emplace(text, code_of_text.size());
      if (is_new) feature.categories.push_back(std::move(text));
      feature.codes.push_back(entry->second);
    }
    if (!keep && LooksLikeTextId(feature)) {
      Warn(column, absl::StrCat("left out, as text with ", feature.categories.size(),
                                " distinct values, such as ", QuoteText(feature.categories.front()),
                                ", looks like an id; --keep ", column.name, " keeps it"));
      return;
    }
    SortCategories(feature);
    raw_.features.push_back(std::move(feature));
  }

  absl::Status AppendLists(const DataColumn& lists) {
    const ColumnOptions::ExpectedColumn* expected = table_.options().FindExpectedColumn(lists.name);
    const bool has_vectors =
        expected == nullptr ? HasVectors(lists) : expected->kind != Kind::kIndex;
    return has_vectors ? AppendVectors(lists) : AppendIndices(lists);
  }

  absl::Status AppendVectors(const DataColumn& lists) {
    int64_t width = 0;
    for (int32_t row = 0; row < lists.rows(); ++row) {
      const std::span<const double> list = lists.GetList(row);
      if (width == 0) width = std::ssize(list);
      if (!list.empty() && std::ssize(list) != width) {
        return table_.table().MakeError(
            row, lists, "has ", FormatCount(std::ssize(list), "number"),
            ", but an earlier list has ", width,
            "; lists must have one length, or hold only indices from 0");
      }
      if (std::ranges::any_of(list, [](double value) { return std::isinf(value); })) {
        return table_.table().MakeError(row, lists, "holds a number that is not finite");
      }
    }
    if (width > kMaxFeatures || width * std::ssize(row_of_node_) > kMaxTableCells) {
      return MalformedInputError(table_.table().path.string(), ": column ", QuoteText(lists.name),
                                 " has ", width, " numbers a row; the limit is ", kMaxFeatures,
                                 ", and ", kMaxTableCells, " in all");
    }
    for (int64_t index = 0; index < width; ++index) {
      AppendNumbers(absl::StrCat(lists.name, ":", index), Kind::kNumber, [&](int32_t row) {
        return lists.GetList(row).empty() ? NAN : lists.GetList(row)[index];
      });
    }
    return absl::OkStatus();
  }

  absl::Status AppendIndices(const DataColumn& lists) {
    Csr positions;
    for (const int32_t row : row_of_node_) {
      for (const double index : row < 0 ? std::span<const double>() : lists.GetList(row)) {
        if (index + static_cast<double>(raw_.features.size()) >= kMaxFeatures) {
          return table_.table().MakeError(row, lists, "the index ", FormatReal(index),
                                          " is past the limit of ", kMaxFeatures, " features");
        }
        positions.columns.push_back(static_cast<int32_t>(index));
        positions.width = std::max(positions.width, positions.columns.back() + 1);
      }
      positions.EndRow();
    }
    table_.notes().Add(table_.file_name(), lists.name,
                       absl::StrCat("lists of indices, as ",
                                    FormatCount(positions.width, "sparse feature"), " of 0 or 1"));
    if (positions.width == 0) return absl::OkStatus();
    const auto has_first_length = [&](int32_t node) {
      return positions.row(node).size() == positions.row(0).size();
    };
    if (!table_.options().is_for_inference() && positions.row(0).size() > 1 &&
        std::ranges::all_of(std::views::iota(0, positions.height()), has_first_length)) {
      Warn(lists,
           "read as sets of indices, though all lists have one length; if each position is a "
           "quantity, give it a column of its own");
    }
    std::vector<float> ones(positions.entries(), 1);
    ASSIGN_OR_RETURN(FeatureMatrix matrix,
                     MakeFeatureMatrix(std::move(positions), std::move(ones)));
    std::ranges::fill(matrix.values, 1);  // an index that is listed twice counts once
    AppendSparseColumns(table_.file_name(), lists.name, matrix, Kind::kIndex, raw_.features);
    return absl::OkStatus();
  }

  RoleTable& table_;
  std::span<const int32_t> row_of_node_;
  RawDataset& raw_;
};

}  // namespace

absl::Status AppendTableFeatures(RoleTable& table, std::span<const int32_t> row_of_node,
                                 std::string_view decimal, RawDataset& raw) {
  const std::vector<const DataColumn*> columns = table.ListUnclaimedColumns();
  const NumberParser numbers(table.table(), columns, decimal);
  FeatureReader reader(table, row_of_node, raw);
  for (const DataColumn* column : columns) RETURN_IF_ERROR(reader.ReadColumn(*column, numbers));
  table.notes().AppendTo(raw.data.notes);
  return absl::OkStatus();
}

}  // namespace augbench
