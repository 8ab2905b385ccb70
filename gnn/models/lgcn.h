#ifndef GNN_MODELS_LGCN_H_
#define GNN_MODELS_LGCN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Gao, Wang and Ji (2018), "Large-scale learnable graph convolutional networks", as in the authors'
// code for Cora. Between two linear graph layers, each block ranks every channel's eight largest
// neighbor values, convolves that sequence, and appends eight channels. We train on the whole
// graph, not on a sampled subgraph, and leave out the dropout of one edge in a thousand.
ModelSpec Lgcn();

}  // namespace augbench

#endif  // GNN_MODELS_LGCN_H_
