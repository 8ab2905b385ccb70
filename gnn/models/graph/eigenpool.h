#ifndef GNN_MODELS_GRAPH_EIGENPOOL_H_
#define GNN_MODELS_GRAPH_EIGENPOOL_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Ma et al. (2019), "Graph convolutional networks with EigenPooling". Unlike the authors' code it
// keeps graphs of every size, gives a one-node cluster weight 1, and normalizes by channel. Each
// graph is clustered once for all runs, and DropEdge does not affect the clusters or their graph.
ModelSpec EigenPool();

}  // namespace augbench

#endif  // GNN_MODELS_GRAPH_EIGENPOOL_H_
