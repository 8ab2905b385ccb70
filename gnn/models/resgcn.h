#ifndef GNN_MODELS_RESGCN_H_
#define GNN_MODELS_RESGCN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// After Li et al. (2019), "DeepGCNs: can GCNs go as deep as CNNs?", which has no configuration for
// citation graphs: a GCN layer, blocks H' = H + dropout(ReLU(GCN(H))), and a GCN output layer.
ModelSpec ResGcn();

}  // namespace augbench

#endif  // GNN_MODELS_RESGCN_H_
