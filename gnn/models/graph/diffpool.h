#ifndef GNN_MODELS_GRAPH_DIFFPOOL_H_
#define GNN_MODELS_GRAPH_DIFFPOOL_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Ying et al. (2018), "Hierarchical graph representation learning with differentiable pooling",
// in the two-level form of Errica et al. (2020), with the link and entropy losses. No graph is
// padded or dropped: the first level stays sparse, and batch statistics count real nodes alone.
ModelSpec DiffPool();

}  // namespace augbench

#endif  // GNN_MODELS_GRAPH_DIFFPOOL_H_
