#ifndef DATASETS_FORMATS_SHCHUR_H_
#define DATASETS_FORMATS_SHCHUR_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "gnn/data/dataset.h"

namespace augbench {

// Reads the npz layout of Shchur et al., "Pitfalls of Graph Neural Network Evaluation" (2018): the
// CSR matrices adj_* and attr_*, and `labels`. Every stored edge becomes an undirected edge.
// With `binarize`, every non-zero feature becomes 1. Features that are all 0 or 1 are
// row-normalized; any others stay as they are. The result has no name and no split.
absl::StatusOr<Dataset> ReadShchur(const std::filesystem::path& path, bool binarize = false);

}  // namespace augbench

#endif  // DATASETS_FORMATS_SHCHUR_H_
