#ifndef GNN_MODELS_SAMPLED_GRAPHSAINT_GCN_H_
#define GNN_MODELS_SAMPLED_GRAPHSAINT_GCN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// The GCN of the GraphSAINT paper, whose layers concatenate a node with its neighbors' mean.
ModelSpec GraphSaintGcn();

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_GRAPHSAINT_GCN_H_
