#ifndef GNN_MODELS_GRAPH_GRAPH_GCN_H_
#define GNN_MODELS_GRAPH_GRAPH_GCN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Kipf and Welling's (2017) layers, a mean readout and a two-layer classifier, with the
// hyperparameters of PyTorch Geometric's graph classification benchmark. It selects by the metric,
// not by the loss.
ModelSpec GraphGcn();

}  // namespace augbench

#endif  // GNN_MODELS_GRAPH_GRAPH_GCN_H_
