#ifndef GNN_MODELS_GMNN_H_
#define GNN_MODELS_GMNN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Qu, Bengio and Tang (2019), "GMNN: graph Markov neural networks", one round as in the authors'
// code. A GCN q is trained on the features; a GCN p is trained to predict q's sampled labels from
// the neighboring labels; q is then trained on p's predictions for all nodes. We initialize weights
// as for `gcn`, and give q's second phase a new optimizer.
ModelSpec Gmnn();

}  // namespace augbench

#endif  // GNN_MODELS_GMNN_H_
