#ifndef GNN_LOADER_GRAPH_LOADER_H_
#define GNN_LOADER_GRAPH_LOADER_H_

#include <cstdint>
#include <span>

#include "gnn/loader/batch.h"
#include "gnn/spec/spec.h"

namespace augbench {

// Trains on a set of graphs, in batches that are each a disjoint union.
const LoaderSpec& GraphLoaderSpec();

// Returns the disjoint union of `graphs` as a batch without targets.
Batch CollateGraphs(const Inputs& inputs, std::span<const int32_t> graphs, int depth,
                    c10::Device device);

}  // namespace augbench

#endif  // GNN_LOADER_GRAPH_LOADER_H_
