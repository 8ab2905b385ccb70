#ifndef DATASETS_SYNTHETIC_GRAPHS_H_
#define DATASETS_SYNTHETIC_GRAPHS_H_

#include <cstdint>
#include <string_view>

#include "gnn/data/dataset.h"

namespace augbench {

inline constexpr std::string_view kSyntheticGraphsName = "synthetic_graphs";

// Generates connected graphs of 10 to 29 nodes with four one-hot node types, in two classes. In
// class 0 neighbors tend to share a type and cycles are triangles; in class 1 both are random.
// The classes have the same sizes, edge counts and type frequencies on average. One label in ten
// is flipped, so no model scores much above 90%. The default is the catalog's `synthetic_graphs`.
Dataset GenerateGraphSet(int32_t graphs = 300);

}  // namespace augbench

#endif  // DATASETS_SYNTHETIC_GRAPHS_H_
