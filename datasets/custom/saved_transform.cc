#include "datasets/custom/saved_transform.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "datasets/errors.h"
#include "datasets/io/text.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

// Divides by the fitted mean in place of the data's own, so that a new edge changes no other.
absl::Status RescaleEdgeWeights(const FeatureTransform& transform, RawDataset& raw) {
  Dataset& data = raw.data;
  if (transform.mean_edge_weight <= 0) {
    if (!data.edge_weights.empty())
      data.warnings.emplace_back("The model does not read the edge weights.");
    data.edge_weights = {};
    return absl::OkStatus();
  }
  if (raw.mean_edge_weight == 0 && data.graph.entries() > 0)
    return MalformedInputError(
        "the edges have no weights, but the model was trained on weighted edges");
  std::vector<float> weights(data.graph.entries());
  for (size_t edge = 0; edge < weights.size(); ++edge) {
    const double weight = data.edge_weights.empty() ? 1 : data.edge_weights[edge];
    weights[edge] =
        static_cast<float>(weight * (raw.mean_edge_weight / transform.mean_edge_weight));
  }
  data.edge_weights = std::move(weights);
  return absl::OkStatus();
}

// Gives a category the fitted spelling if that is unambiguous, and warns of the unknown ones.
void MatchCategories(const ColumnTransform& expected, RawColumn& column,
                     std::vector<std::string>& warnings) {
  absl::flat_hash_map<std::string, std::vector<std::string>> spellings;
  for (const std::string& name : expected.categories)
    spellings[absl::AsciiStrToLower(name)].push_back(name);
  std::vector<bool> is_unknown;
  for (std::string& name : column.categories) {
    const std::vector<std::string>& matches = spellings[absl::AsciiStrToLower(name)];
    if (matches.size() == 1) name = matches.front();
    is_unknown.push_back(!std::ranges::contains(matches, name));
  }
  const auto has_unknown_category = [&](int32_t code) { return code >= 0 && is_unknown[code]; };
  const auto first = std::ranges::find_if(column.codes, has_unknown_category);
  if (first == column.codes.end()) return;
  warnings.push_back(absl::StrCat(
      column.source, ": column ", QuoteText(column.name), " has a new category in ",
      FormatCount(std::ranges::count_if(column.codes, has_unknown_category), "row"), ", such as ",
      QuoteText(column.categories[*first]), ". A new category counts as none."));
}

// For a numeric column that had no empty cell in training.
absl::Status CheckEmptyCells(const RawColumn& column, Dataset& data) {
  const int64_t empty_count = column.CountMissing();
  if (empty_count == 0) return absl::OkStatus();
  const std::string location = absl::StrCat(column.source, ": column ", QuoteText(column.name));
  if (empty_count == data.nodes())
    return MalformedInputError(location, " is empty, but the model needs its values");
  data.warnings.push_back(absl::StrCat(location, " is empty in ", FormatCount(empty_count, "row"),
                                       ", and was never empty in training."));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Dataset> ApplySavedTransform(const FeatureTransform& transform, RawDataset raw) {
  RETURN_IF_ERROR(RescaleEdgeWeights(transform, raw));
  absl::flat_hash_map<std::string, const ColumnTransform*> expected_columns;
  for (const ColumnTransform& column : transform.columns)
    expected_columns[NormalizeName(column.name)] = &column;
  std::vector<std::string> unused_names;
  for (RawColumn& column : raw.features) {
    const ColumnTransform* expected = expected_columns[NormalizeName(column.name)];
    if (expected == nullptr) {
      unused_names.push_back(column.name);
    } else if (column.kind == RawColumn::Kind::kCategory) {
      MatchCategories(*expected, column, raw.data.warnings);
    } else if (!expected->marks_missing) {
      RETURN_IF_ERROR(CheckEmptyCells(column, raw.data));
    }
  }
  if (!unused_names.empty())
    raw.data.warnings.push_back("The model does not read " + FormatList(unused_names) + ".");
  raw.data.preprocessing.state = std::make_shared<const Preprocessing>(
      Preprocessing{std::make_shared<const RawFeatures>(std::move(raw.features))});
  return ApplyTransform(transform, std::move(raw.data));
}

}  // namespace augbench
