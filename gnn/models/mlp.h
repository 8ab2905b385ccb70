#ifndef GNN_MODELS_MLP_H_
#define GNN_MODELS_MLP_H_

#include "gnn/spec/spec.h"

namespace augbench {

// A multilayer perceptron on each node's own features. It ignores the edges, and so shows whether
// they help at all.
ModelSpec Mlp();

}  // namespace augbench

#endif  // GNN_MODELS_MLP_H_
