#ifndef AUGMENT_DROPEDGE_H_
#define AUGMENT_DROPEDGE_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Rong et al. (2020), "DropEdge: towards deep graph convolutional networks on node classification".
// Each epoch keeps a uniformly random set of floor((1 - drop_rate) * edges) edges, the two
// directions of an edge being separate, and renormalizes. One sample serves all layers.
MethodSpec DropEdge();

}  // namespace augbench

#endif  // AUGMENT_DROPEDGE_H_
