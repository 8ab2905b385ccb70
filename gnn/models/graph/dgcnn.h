#ifndef GNN_MODELS_GRAPH_DGCNN_H_
#define GNN_MODELS_GRAPH_DGCNN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Zhang et al. (2018), "An end-to-end deep learning architecture for graph classification", with
// the batch size of Errica et al. (2020). As in the authors' code, nodes are sorted by the last
// channel alone, so ties go by the order of the nodes.
ModelSpec Dgcnn();

}  // namespace augbench

#endif  // GNN_MODELS_GRAPH_DGCNN_H_
