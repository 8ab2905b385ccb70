// Converts raw columns to model features, for every file format. Reads no labels.

#ifndef DATASETS_PREPROCESSING_H_
#define DATASETS_PREPROCESSING_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/column_scaler.h"
#include "datasets/raw_features.h"
#include "gnn/data/dataset.h"

namespace augbench {

enum class FeatureScaling : uint8_t {
  kFitted,      // scales each column, then each row if the rows look like bags of words
  kUnitRowSum,  // each row divided by its sum
  kNone,
};

struct ColumnTransform {
  std::string name;
  RawColumn::Kind kind = RawColumn::Kind::kNumber;
  ColumnScaler scaler;
  bool marks_missing = false;           // with a second feature
  std::vector<std::string> categories;  // one feature each; unlisted categories have none

  int64_t width() const {
    return kind == RawColumn::Kind::kCategory ? std::ssize(categories) : 1 + marks_missing;
  }

  bool operator==(const ColumnTransform&) const = default;
};

struct FeatureTransform {
  FeatureScaling scaling = FeatureScaling::kFitted;
  std::vector<ColumnTransform> columns;
  // If positive, no column varies, and `columns` is empty. Each node then has one of this many
  // categories, its index in one graph or its degree in a set of graphs, and its scaled log degree.
  int32_t structural_category_count = 0;
  ColumnScaler log_degree_scaler;
  uint32_t graph_checksum = 0;  // of the one graph whose node indices are the categories
  float row_sum = 0;            // if positive, every row is scaled to this sum
  bool dense = false;
  double mean_edge_weight = 0;  // the divisor of the edge weights; 0 if the edges are unweighted

  int64_t CountFeatures() const;

  bool operator==(const FeatureTransform&) const = default;
};

// The target type of the Dataset::preprocessing pointer.
struct Preprocessing {
  std::shared_ptr<const RawFeatures> raw;
  FeatureTransform transform;
};

// Fits a transform to all nodes and to the columns that are not excluded, and returns the dataset
// with its features, node types, `preprocessing` and notes on each column.
absl::StatusOr<Dataset> PreprocessDataset(RawDataset raw,
                                          FeatureScaling scaling = FeatureScaling::kFitted);

// Returns the transform of `data` with every statistic taken from `nodes` alone. The features keep
// their positions. Requires data.preprocessing.
FeatureTransform RefitTransform(const Dataset& data, std::span<const int32_t> nodes);

// Returns `data` with the features that `transform`, which may come from other data, computes from
// its raw columns. Columns are matched by name. Fails if one is missing or of another kind.
absl::StatusOr<Dataset> ApplyTransform(const FeatureTransform& transform, Dataset data);

}  // namespace augbench

#endif  // DATASETS_PREPROCESSING_H_
