#ifndef GNN_MODELS_KERNEL_KERNEL_MODELS_H_
#define GNN_MODELS_KERNEL_KERNEL_MODELS_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Support vector machines on graph kernels, which read a set's edges and node types but not its
// features or edge weights. C, and the depth of `wl`, are those with the best validation score: the
// smallest, among equals. They run on the CPU whatever the device.

// See subtrees.h.
ModelSpec WeisfeilerLehman();

// See graphlets.h.
ModelSpec Graphlet();

}  // namespace augbench

#endif  // GNN_MODELS_KERNEL_KERNEL_MODELS_H_
