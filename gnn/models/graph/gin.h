#ifndef GNN_MODELS_GRAPH_GIN_H_
#define GNN_MODELS_GRAPH_GIN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Xu et al. (2019), "How powerful are graph neural networks?", with epsilon = 0, in the variant of
// Errica et al. (2020): the features first pass through a perceptron of their own. Linear maps
// ahead of batch normalization have no bias, which it would cancel.
ModelSpec Gin();

}  // namespace augbench

#endif  // GNN_MODELS_GRAPH_GIN_H_
