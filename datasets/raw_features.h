// Features as a file stores them, before scaling and encoding, in a form that all formats share.

#ifndef DATASETS_RAW_FEATURES_H_
#define DATASETS_RAW_FEATURES_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gnn/data/dataset.h"

namespace augbench {

// One value per node.
struct RawColumn {
  enum class Kind : uint8_t {
    kNumber,     // NaN if missing
    kTimestamp,  // seconds since 1970; NaN if missing
    kIndex,      // 1 if a node's list has this index; absent if no node lists it
    kCategory,
  };
  static constexpr int32_t kMissingCategory = -1;

  std::string source;  // the file or array, for messages
  std::string name;    // as passed to --ignore and --keep
  Kind kind = Kind::kNumber;
  bool excluded = false;  // as an id or a copy of the labels

  // Numbers are in `floats` if that loses no precision, and otherwise in `doubles`.
  bool sparse = false;
  std::vector<int32_t> nodes;  // if sparse, the node of each stored number, ascending; others are 0
  std::vector<float> floats;
  std::vector<double> doubles;

  std::vector<std::string> categories;  // in natural order
  std::vector<int32_t> codes;           // per node, an index into `categories` or kMissingCategory

  // Stores the numbers of all nodes, sparsely if more than half are 0.
  void SetNumbers(std::span<const double> values);

  int64_t stored_count() const { return std::ssize(floats) + std::ssize(doubles); }
  int32_t stored_node(int64_t i) const { return sparse ? nodes[i] : static_cast<int32_t>(i); }
  double stored_value(int64_t i) const { return doubles.empty() ? floats[i] : doubles[i]; }

  // The node's number or category code, or NaN if it is missing. Logarithmic time if sparse.
  double GetValue(int32_t node) const;
  int64_t CountMissing() const;

  bool operator==(const RawColumn&) const = default;
};

using RawFeatures = std::vector<RawColumn>;

// A dataset whose `features` and `node_types` are not computed yet.
struct RawDataset {
  Dataset data;
  RawFeatures features;
  double mean_edge_weight = 0;  // in the files; 0 if they have no weights

  bool operator==(const RawDataset&) const = default;
};

// Appends the columns NAME:0, NAME:1, ... of a row-major matrix. Row r describes node
// node_of_row[r].
void AppendMatrixColumns(const std::string& source, const std::string& name,
                         std::span<const double> matrix, std::span<const int32_t> node_of_row,
                         RawFeatures& features);

// Like AppendMatrixColumns, for a sparse matrix whose row r describes node r.
void AppendSparseColumns(const std::string& source, const std::string& name,
                         const FeatureMatrix& matrix, RawColumn::Kind kind, RawFeatures& features);

}  // namespace augbench

#endif  // DATASETS_RAW_FEATURES_H_
