#ifndef GNN_LOADER_NEIGHBOR_LOADER_H_
#define GNN_LOADER_NEIGHBOR_LOADER_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Trains on batches of training nodes with sampled neighbors (Hamilton et al., 2017).
const LoaderSpec& NeighborLoaderSpec();

}  // namespace augbench

#endif  // GNN_LOADER_NEIGHBOR_LOADER_H_
