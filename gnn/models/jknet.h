#ifndef GNN_MODELS_JKNET_H_
#define GNN_MODELS_JKNET_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Xu et al. (2018), "Representation learning on graphs with jumping knowledge networks": GCN layers
// whose outputs are concatenated for a linear classifier.
ModelSpec JkNet();

}  // namespace augbench

#endif  // GNN_MODELS_JKNET_H_
