#include "datasets/custom/reader.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "datasets/custom/class_labels.h"
#include "datasets/custom/column_options.h"
#include "datasets/custom/leakage.h"
#include "datasets/custom/npz_dataset.h"
#include "datasets/custom/saved_transform.h"
#include "datasets/custom/tables.h"
#include "datasets/errors.h"
#include "datasets/io/text.h"
#include "datasets/preprocessing.h"
#include "datasets/summary.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

// A saved transform finds its columns by name.
absl::Status CheckDistinctNames(const RawFeatures& features) {
  absl::flat_hash_map<std::string, const RawColumn*> column_of_name;
  for (const RawColumn& column : features) {
    const auto [entry, is_new] = column_of_name.try_emplace(NormalizeName(column.name), &column);
    if (is_new) continue;
    return MalformedInputError(entry->second->source, " and ", column.source,
                               " both have a feature ", QuoteText(column.name),
                               "; leave one out with --ignore FILE:NAME");
  }
  return absl::OkStatus();
}

void ExcludeColumns(std::span<RawColumn* const> columns, std::string_view reason, Dataset& data) {
  if (columns.empty()) return;
  std::vector<std::string> names;
  for (RawColumn* column : columns) {
    column->excluded = true;
    names.push_back(column->name);
  }
  const std::string remark =
      absl::StrCat("left out, as ", reason, "; --keep ", absl::StrJoin(names, ","),
                   names.size() == 1 ? " keeps it" : " keeps them");
  ColumnNotes warnings;
  for (const RawColumn* column : columns) warnings.Add(column->source, column->name, remark);
  warnings.AppendTo(data.warnings);
}

void ExcludeIdsAndLeaks(ColumnOptions& options, RawDataset& raw) {
  std::vector<RawColumn*> ids;
  std::vector<RawColumn*> candidates;
  for (RawColumn& column : raw.features) {
    if (options.IsKept(column.source, column.name) ||
        (column.kind == RawColumn::Kind::kCategory &&
         options.IsCategorical(column.source, column.name))) {
      continue;
    }
    (IsIntegerId(column, raw.data) ? ids : candidates).push_back(&column);
  }
  const std::vector<bool> is_leak = FindLabelLeaks(candidates, raw.data);
  std::vector<RawColumn*> leaks;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (is_leak[i]) leaks.push_back(candidates[i]);
  }
  ExcludeColumns(ids, "distinct integers look like an id", raw.data);
  ExcludeColumns(leaks, "the values all but determine the labels", raw.data);
}

// Shchur et al. divide each row of binary features by its sum.
FeatureScaling ChooseScaling(const RawDataset& raw) {
  const auto is_binary = [](const RawColumn& column) {
    return column.sparse && column.doubles.empty() &&
           std::ranges::count(column.floats, 1) == column.stored_count();
  };
  return raw.data.benchmark_layout && std::ranges::all_of(raw.features, is_binary)
             ? FeatureScaling::kUnitRowSum
             : FeatureScaling::kFitted;
}

absl::StatusOr<Dataset> FinishDataset(RawDataset raw, const ReadOptions& read_options,
                                      ColumnOptions& options) {
  std::erase_if(raw.features, [&](const RawColumn& column) {
    return options.IsIgnored(column.source, column.name);
  });
  RETURN_IF_ERROR(CheckDistinctNames(raw.features));
  if (read_options.transform != nullptr)
    return ApplySavedTransform(*read_options.transform, std::move(raw));
  ExcludeIdsAndLeaks(options, raw);
  RETURN_IF_ERROR(options.CheckAllMatched());
  const FeatureScaling scaling = ChooseScaling(raw);
  return PreprocessDataset(std::move(raw), scaling);
}

absl::StatusOr<ColumnOptions> ParseArrayOptions(const fs::path& path, const ReadOptions& options) {
  if (!options.column.empty() || !options.nodes.empty() || !options.edges.empty() ||
      !options.features.empty()) {
    return MalformedInputError(path.string(),
                               ": --column, --nodes, --edges and --features are for tables");
  }
  return ColumnOptions::ParseFlags(options);
}

}  // namespace

absl::StatusOr<Dataset> ReadCustomTables(const fs::path& directory, const ReadOptions& options) {
  ASSIGN_OR_RETURN(ColumnOptions columns, ColumnOptions::ParseFlags(options));
  ASSIGN_OR_RETURN(RawDataset raw, ReadGraphTables(directory, options, columns));
  return AnnotateStatus(directory.string(), FinishDataset(std::move(raw), options, columns));
}

absl::StatusOr<Dataset> ReadCustomNpz(const fs::path& path, const ReadOptions& options) {
  ASSIGN_OR_RETURN(ColumnOptions columns, ParseArrayOptions(path, options));
  ASSIGN_OR_RETURN(RawDataset raw, ReadNpzDataset(path, options, columns));
  return AnnotateStatus(path.string(), FinishDataset(std::move(raw), options, columns));
}

absl::StatusOr<Dataset> FinishCustomTu(RawDataset raw, const fs::path& path,
                                       const ReadOptions& options) {
  ASSIGN_OR_RETURN(ColumnOptions columns, ParseArrayOptions(path, options));
  std::vector<std::string> labels;
  labels.reserve(raw.data.labels.size());
  for (const int32_t label : raw.data.labels) labels.push_back(GetClassName(raw.data, label));
  const std::string location = path.string() + ": graph_labels";
  const auto get_label = [&](int32_t graph) { return labels[graph]; };
  const auto locate = [&](int32_t graph) { return absl::StrCat(location, ": graph ", graph + 1); };
  RETURN_IF_ERROR(SetLabels({.example_count = raw.data.examples(),
                             .get_label = get_label,
                             .locate = locate,
                             .location = location,
                             .column = "graph_labels",
                             .verbatim = columns.IsCategorical("", "graph_labels"),
                             .signed_classes = true,
                             .is_for_inference = columns.is_for_inference()},
                            options.unlabeled, raw.data));
  return AnnotateStatus(path.string(), FinishDataset(std::move(raw), options, columns));
}

}  // namespace augbench
