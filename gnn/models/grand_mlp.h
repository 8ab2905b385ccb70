#ifndef GNN_MODELS_GRAND_MLP_H_
#define GNN_MODELS_GRAND_MLP_H_

#include "gnn/spec/spec.h"

namespace augbench {

// The model of Feng et al. (2020), "Graph random neural networks for semi-supervised learning on
// graphs": an MLP with one hidden layer on the mean of A^k X over k = 0 to `layers`, where A is
// GCN's normalized adjacency. With the method `grand` it is the paper's GRAND.
ModelSpec GrandMlp();

}  // namespace augbench

#endif  // GNN_MODELS_GRAND_MLP_H_
