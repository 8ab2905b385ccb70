#include "datasets/preprocessing.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/crc/crc32c.h"
#include "absl/strings/str_cat.h"
#include "datasets/errors.h"
#include "datasets/formats/sparse_matrix.h"
#include "datasets/io/text.h"

namespace augbench {
namespace {

using Kind = RawColumn::Kind;
// The raw column for each column of a transform; null for an index that no node lists.
using BoundColumns = std::vector<const RawColumn*>;

constexpr int32_t kMaxDegreeCategory = 63;
// Bounds the first layer on a featureless graph; further nodes share these features.
constexpr int32_t kMaxIdentityCategories = 100'000;
// Up to this feature count, dense one-hot columns are faster than sparse ones for a batch of
// graphs.
constexpr int64_t kMaxDenseOneHotWidth = 64;

int32_t GetDegree(const Inputs& data, int32_t node) {
  return static_cast<int32_t>(data.graph.row(node).size());
}

int32_t GetStructuralCategory(const Inputs& data, int32_t node) {
  return data.task() == TaskKind::kNodes ? node % kMaxIdentityCategories
                                         : std::min(GetDegree(data, node), kMaxDegreeCategory);
}

uint32_t ComputeGraphChecksum(const Inputs& data) {
  if (data.task() == TaskKind::kGraphs) return 0;
  const SharedArray<int32_t>& columns = data.graph.columns;
  return static_cast<uint32_t>(absl::ExtendCrc32c(
      absl::crc32c_t(data.nodes()),
      {reinterpret_cast<const char*>(columns.data()), columns.size() * sizeof(int32_t)}));
}

template <class Visitor>
void VisitCategories(const ColumnTransform& transform, const RawColumn& column,
                     int32_t first_feature, Visitor& visit) {
  absl::flat_hash_map<std::string_view, int32_t> feature_of_name;
  for (const std::string& name : transform.categories) feature_of_name[name] = first_feature++;
  std::vector<int32_t> feature_of_code;
  for (const std::string& name : column.categories) {
    const auto found = feature_of_name.find(name);
    feature_of_code.push_back(found == feature_of_name.end() ? -1 : found->second);
  }
  for (int32_t node = 0; node < std::ssize(column.codes); ++node) {
    const int32_t code = column.codes[node];
    if (code >= 0 && feature_of_code[code] >= 0) visit(node, feature_of_code[code], 1.0F);
  }
}

template <class Visitor>
void VisitNumbers(const ColumnTransform& transform, const RawColumn& column, int32_t node_count,
                  int32_t feature, Visitor& visit) {
  const auto visit_value = [&](int32_t node, double value) {
    if (const float scaled = transform.scaler.TransformValue(value); scaled != 0) {
      visit(node, feature, scaled);
    } else if (transform.marks_missing && std::isnan(value)) {
      visit(node, feature + 1, 1.0F);
    }
  };
  if (column.sparse && transform.scaler.TransformValue(0) != 0) {
    for (int32_t node = 0; node < node_count; ++node) visit_value(node, column.GetValue(node));
    return;
  }
  for (int64_t i = 0; i < column.stored_count(); ++i) {
    visit_value(column.stored_node(i), column.stored_value(i));
  }
}

// Calls visit(node, feature, value) for each non-zero value before rows are scaled. A node's
// features come in ascending order.
template <class Visitor>
void VisitEntries(const FeatureTransform& transform, const BoundColumns& columns,
                  const Inputs& data, Visitor visit) {
  if (const int32_t count = transform.structural_category_count; count > 0) {
    for (int32_t node = 0; node < data.nodes(); ++node) {
      visit(node, std::min(GetStructuralCategory(data, node), count - 1), 1.0F);
      const float value =
          transform.log_degree_scaler.TransformValue(std::log1p(GetDegree(data, node)));
      if (value != 0) visit(node, count, value);
    }
    return;
  }
  int32_t feature = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    const ColumnTransform& column = transform.columns[i];
    if (columns[i] != nullptr && column.kind == Kind::kCategory) {
      VisitCategories(column, *columns[i], feature, visit);
    } else if (columns[i] != nullptr) {
      VisitNumbers(column, *columns[i], data.nodes(), feature, visit);
    }
    feature += static_cast<int32_t>(column.width());
  }
}

FeatureMatrix BuildSparseMatrix(const FeatureTransform& transform, const BoundColumns& columns,
                                const Inputs& data) {
  std::vector<int64_t> offsets(data.nodes() + 1);
  VisitEntries(transform, columns, data,
               [&](int32_t node, int32_t, float) { ++offsets[node + 1]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  FeatureMatrix matrix{{static_cast<int32_t>(transform.CountFeatures()), offsets,
                        std::vector<int32_t>(offsets.back())},
                       std::vector<float>(offsets.back())};
  VisitEntries(transform, columns, data, [&](int32_t node, int32_t feature, float value) {
    const int64_t entry = offsets[node]++;
    matrix.positions.columns[entry] = feature;
    matrix.values[entry] = value;
  });
  return matrix;
}

std::span<float> GetRowValues(FeatureMatrix& matrix, int32_t node) {
  const std::vector<int64_t>& offsets = matrix.positions.offsets;
  return {matrix.values.begin() + offsets[node], matrix.values.begin() + offsets[node + 1]};
}

// Divides by the sum of magnitudes, since new data may hold negative values.
void ScaleRow(std::span<float> row, float row_sum) {
  double sum = 0;
  for (const float value : row) sum += std::abs(value);
  for (float& value : row) value = static_cast<float>(value / sum) * row_sum;
}

void SetFeatures(const FeatureTransform& transform, const BoundColumns& columns, Inputs& data) {
  data.featureless = transform.structural_category_count > 0;
  if (transform.dense) {
    const int64_t width = transform.CountFeatures();
    std::vector<float> values(data.nodes() * width);
    VisitEntries(transform, columns, data, [&](int32_t node, int32_t feature, float value) {
      values[node * width + feature] = value;
    });
    data.features = DenseFeatures{static_cast<int32_t>(width), std::move(values)};
    return;
  }
  FeatureMatrix matrix = BuildSparseMatrix(transform, columns, data);
  for (int32_t node = 0; transform.row_sum > 0 && node < data.nodes(); ++node) {
    ScaleRow(GetRowValues(matrix, node), transform.row_sum);
  }
  data.features = std::move(matrix);
}

// Returns the sum that gives the rows of `nodes` a mean length of kMeanLength, or 0 unless they
// look like bags of words.
float FitRowSum(const FeatureTransform& transform, const BoundColumns& columns, const Inputs& data,
                std::span<const int32_t> nodes) {
  constexpr int32_t kMinWidth = 100;
  constexpr double kMinMeanWordCount = 3;
  constexpr double kMaxDensity = 0.2;
  constexpr double kMeanLength = 0.1;  // chosen on Cora's validation nodes
  const auto width = static_cast<double>(transform.CountFeatures());
  if (transform.dense || transform.columns.empty() || width < kMinWidth ||
      data.task() == TaskKind::kGraphs ||
      std::ranges::contains(transform.columns, Kind::kCategory, &ColumnTransform::kind)) {
    return 0;
  }
  FeatureMatrix matrix = BuildSparseMatrix(transform, columns, data);
  double word_count = 0;
  double length_sum = 0;
  double row_count = 0;
  for (const int32_t node : nodes) {
    const std::span<float> row = GetRowValues(matrix, node);
    if (row.empty()) continue;
    if (std::ranges::min(row) < 0) return 0;
    ScaleRow(row, 1);
    word_count += static_cast<double>(row.size());
    length_sum += std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
    ++row_count;
  }
  const double mean_word_count = word_count / static_cast<double>(nodes.size());
  if (mean_word_count < kMinMeanWordCount || mean_word_count > kMaxDensity * width) return 0;
  return static_cast<float>(kMeanLength * row_count / length_sum);
}

ColumnScaler FitScaler(const RawColumn& column, const std::vector<bool>& is_selected,
                       int64_t selected_count) {
  std::vector<double> values;
  int64_t zero_count = selected_count;
  for (int64_t i = 0; i < column.stored_count(); ++i) {
    if (!is_selected[column.stored_node(i)]) continue;
    --zero_count;
    if (!std::isnan(column.stored_value(i))) values.push_back(column.stored_value(i));
  }
  double origin = 0;
  if (column.kind == Kind::kTimestamp && !values.empty()) {
    values.resize(values.size() + std::exchange(zero_count, 0));
    origin = std::ranges::min(values);
    for (double& value : values) value -= origin;
  }
  ColumnScaler scaler = ColumnScaler::FitValues(std::move(values), zero_count);
  scaler.origin = origin;
  return scaler;
}

void FitScalers(const BoundColumns& columns, const Inputs& data, std::span<const int32_t> nodes,
                FeatureTransform& transform) {
  if (transform.structural_category_count > 0) {
    std::vector<double> log_degrees;
    for (const int32_t node : nodes) log_degrees.push_back(std::log1p(GetDegree(data, node)));
    transform.log_degree_scaler = ColumnScaler::FitValues(std::move(log_degrees));
  }
  std::vector<bool> is_selected(data.nodes());
  for (const int32_t node : nodes) is_selected[node] = true;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] == nullptr || columns[i]->kind == Kind::kCategory) continue;
    transform.columns[i].scaler = FitScaler(*columns[i], is_selected, std::ssize(nodes));
  }
}

int64_t CountEntries(const FeatureTransform& transform, const BoundColumns& columns,
                     const Inputs& data) {
  int64_t count = 0;
  VisitEntries(transform, columns, data, [&](int32_t, int32_t, float) { ++count; });
  return count;
}

bool PrefersDenseStorage(const FeatureTransform& transform, int64_t entry_count,
                         const Inputs& data) {
  const int64_t width = transform.CountFeatures();
  if (2 * entry_count >= width * data.nodes()) return true;
  const int64_t centered_count =
      std::ranges::count(transform.columns, ColumnScaler::Kind::kCentered,
                         [](const ColumnTransform& column) { return column.scaler.kind; });
  return data.task() == TaskKind::kGraphs && !transform.columns.empty() &&
         width - centered_count <= kMaxDenseOneHotWidth;
}

FeatureTransform FitStructuralTransform(const Inputs& data, std::span<const int32_t> nodes) {
  FeatureTransform transform{.graph_checksum = ComputeGraphChecksum(data)};
  for (const int32_t node : nodes) {
    transform.structural_category_count =
        std::max(transform.structural_category_count, GetStructuralCategory(data, node) + 1);
  }
  FitScalers({}, data, nodes, transform);
  return transform;
}

// Numbers the distinct combinations of categories in ascending order. Empty without categories.
std::vector<int32_t> ComputeNodeTypes(const BoundColumns& columns) {
  std::vector<int32_t> types;
  for (const RawColumn* column : columns) {
    if (column == nullptr || column->kind != Kind::kCategory) continue;
    types.resize(column->codes.size());
    std::map<std::pair<int32_t, int32_t>, int32_t> refined;
    for (size_t node = 0; node < types.size(); ++node) refined[{types[node], column->codes[node]}];
    for (int32_t count = 0; auto& [combination, type] : refined) type = count++;
    for (size_t node = 0; node < types.size(); ++node) {
      types[node] = refined.at({types[node], column->codes[node]});
    }
  }
  return types;
}

bool IsConstantCategory(const RawColumn& column) {
  return column.categories.size() == 1 && column.CountMissing() == 0;
}

void AddColumnNote(const RawColumn& column, const ColumnTransform& transform, ColumnNotes& notes) {
  const int64_t missing_count = column.CountMissing();
  if (column.kind == Kind::kCategory) {
    notes.Add(
        column.source,
        absl::StrCat(column.name, " (", FormatCount(transform.width(), "value"),
                     missing_count == 0 ? "" : absl::StrCat(", ", missing_count, " empty"), ")"),
        "categories, with a feature for each value");
  } else if (column.kind != Kind::kIndex) {
    notes.Add(column.source,
              missing_count == 0 ? column.name
                                 : absl::StrCat(column.name, " (", missing_count, " empty)"),
              absl::StrCat(
                  column.kind == Kind::kTimestamp ? "dates, as the time since the earliest; " : "",
                  transform.scaler.DescribeScaling(),
                  missing_count == 0 ? "" : "; a further feature marks the empty cells"));
  }
}

void AddNotes(const Preprocessing& preprocessing, const BoundColumns& columns, Dataset& data) {
  const FeatureTransform& transform = preprocessing.transform;
  if (transform.scaling != FeatureScaling::kFitted) {
    data.notes.emplace_back(transform.scaling == FeatureScaling::kNone
                                ? "The features are used as stored."
                                : "The features are 0 or 1, so each row is divided by its sum.");
    return;
  }
  ColumnNotes notes;
  for (size_t i = 0; i < columns.size(); ++i)
    AddColumnNote(*columns[i], transform.columns[i], notes);
  for (const RawColumn& column : *preprocessing.raw) {
    if (!column.excluded && (data.featureless || IsConstantCategory(column))) {
      notes.Add(column.source, column.name, "the same throughout, so left out");
    }
  }
  notes.AppendTo(data.notes);
  if (data.featureless) {
    data.notes.push_back(absl::StrCat("No feature varies, so each node gets its ",
                                      data.task() == TaskKind::kNodes ? "identity" : "degree",
                                      " as a category, and the logarithm of its degree."));
  } else if (transform.row_sum > 0) {
    data.notes.emplace_back(
        "The features look like bags of words, so every row is scaled to the same sum.");
  }
}

absl::StatusOr<BoundColumns> BindColumns(const FeatureTransform& transform,
                                         const RawFeatures& raw) {
  absl::flat_hash_map<std::string, const RawColumn*> column_of_name;
  for (const RawColumn& column : raw) column_of_name[NormalizeName(column.name)] = &column;
  BoundColumns columns;
  std::vector<std::string> missing_names;
  for (const ColumnTransform& expected : transform.columns) {
    const RawColumn* column = columns.emplace_back(column_of_name[NormalizeName(expected.name)]);
    if (column == nullptr) {
      if (expected.kind != Kind::kIndex) missing_names.push_back(expected.name);
    } else if (column->kind != expected.kind) {
      return MalformedInputError(
          column->source, ": column ", QuoteText(column->name),
          " holds another kind of value than when the preprocessing was fitted",
          expected.kind == Kind::kCategory ? "; give it to --categorical" : "");
    }
  }
  if (missing_names.empty()) return columns;
  return MalformedInputError("lacks columns that the preprocessing was fitted to: ",
                             FormatList(missing_names));
}

}  // namespace

int64_t FeatureTransform::CountFeatures() const {
  int64_t count = structural_category_count > 0 ? int64_t{structural_category_count} + 1 : 0;
  for (const ColumnTransform& column : columns) count += column.width();
  return count;
}

absl::StatusOr<Dataset> PreprocessDataset(RawDataset raw, FeatureScaling scaling) {
  Dataset& data = raw.data;
  const auto preprocessing = std::make_shared<Preprocessing>(Preprocessing{
      std::make_shared<const RawFeatures>(std::move(raw.features)), {.scaling = scaling}});
  FeatureTransform& transform = preprocessing->transform;
  BoundColumns columns;
  for (const RawColumn& column : *preprocessing->raw) {
    if (column.excluded || IsConstantCategory(column)) continue;
    columns.push_back(&column);
    transform.columns.push_back(
        {.name = column.name,
         .kind = column.kind,
         .marks_missing = column.kind != Kind::kCategory && column.CountMissing() > 0,
         .categories = column.categories});
  }
  if (const int64_t width = transform.CountFeatures(); width > kMaxFeatures) {
    return MalformedInputError("the columns make ", width, " features; the limit is ",
                               kMaxFeatures);
  }
  std::vector<int32_t> nodes(data.nodes());
  std::iota(nodes.begin(), nodes.end(), 0);
  if (scaling == FeatureScaling::kFitted) FitScalers(columns, data, nodes, transform);
  int64_t entry_count = CountEntries(transform, columns, data);
  if (entry_count == 0) {
    columns.clear();
    transform = FitStructuralTransform(data, nodes);
    entry_count = CountEntries(transform, columns, data);
  }
  if (transform.scaling == FeatureScaling::kUnitRowSum) {
    transform.row_sum = 1;
  } else {
    transform.dense = PrefersDenseStorage(transform, entry_count, data);
  }
  if (transform.scaling == FeatureScaling::kFitted) {
    transform.row_sum = FitRowSum(transform, columns, data, nodes);
  }
  if (!data.edge_weights.empty()) transform.mean_edge_weight = raw.mean_edge_weight;
  SetFeatures(transform, columns, data);
  if (data.task() == TaskKind::kGraphs) data.node_types = ComputeNodeTypes(columns);
  AddNotes(*preprocessing, columns, data);
  data.preprocessing.state = preprocessing;
  return std::move(data);
}

FeatureTransform RefitTransform(const Dataset& data, std::span<const int32_t> nodes) {
  FeatureTransform transform = data.preprocessing.state->transform;
  if (transform.scaling != FeatureScaling::kFitted) return transform;
  const BoundColumns columns = BindColumns(transform, *data.preprocessing.state->raw).value();
  FitScalers(columns, data, nodes, transform);
  transform.row_sum = FitRowSum(transform, columns, data, nodes);
  return transform;
}

absl::StatusOr<Dataset> ApplyTransform(const FeatureTransform& transform, Dataset data) {
  if (data.preprocessing.state == nullptr) {
    return MalformedInputError(data.name,
                               ": has the fixed preprocessing of its paper, so no other applies");
  }
  if (transform.structural_category_count > 0 &&
      transform.graph_checksum != ComputeGraphChecksum(data)) {
    return MalformedInputError(
        "the preprocessing was fitted to a graph without features, whose nodes are known only by "
        "their identity; that has no meaning in another graph");
  }
  const std::shared_ptr<const RawFeatures> raw = data.preprocessing.state->raw;
  ASSIGN_OR_RETURN(const BoundColumns columns, BindColumns(transform, *raw));
  SetFeatures(transform, columns, data);
  data.preprocessing.state = std::make_shared<const Preprocessing>(Preprocessing{raw, transform});
  return data;
}

}  // namespace augbench
