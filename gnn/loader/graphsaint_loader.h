#ifndef GNN_LOADER_GRAPHSAINT_LOADER_H_
#define GNN_LOADER_GRAPHSAINT_LOADER_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Trains on subgraphs from GraphSAINT's samplers, with its normalizations (Zeng et al., 2020).
const LoaderSpec& GraphSaintLoaderSpec();

}  // namespace augbench

#endif  // GNN_LOADER_GRAPHSAINT_LOADER_H_
