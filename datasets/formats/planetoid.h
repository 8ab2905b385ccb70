#ifndef DATASETS_FORMATS_PLANETOID_H_
#define DATASETS_FORMATS_PLANETOID_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "gnn/data/dataset.h"

namespace augbench {

// Reads the files of Yang, Cohen and Salakhutdinov, "Revisiting Semi-Supervised Learning with Graph
// Embeddings" (2016), given their common stem, such as "data/ind.cora". Features are row-normalized
// unless one is negative. A node in neither allx nor tx (Citeseer has 15) gets no features and
// class 0, as in PyTorch Geometric. The result has the public split and no name.
absl::StatusOr<Dataset> ReadPlanetoid(const std::filesystem::path& stem);

}  // namespace augbench

#endif  // DATASETS_FORMATS_PLANETOID_H_
