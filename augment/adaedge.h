#ifndef AUGMENT_ADAEDGE_H_
#define AUGMENT_ADAEDGE_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Chen et al. (2020), "Measuring and relieving the over-smoothing problem for graph neural networks
// from the topological view", as reimplemented by Zhao et al. (2021). Each round trains from the
// same initial weights, then adds edges between confident nodes of one predicted class and removes
// those between different classes. The result is the last round that improved on validation,
// evaluated on its own graph.
MethodSpec AdaEdge();

}  // namespace augbench

#endif  // AUGMENT_ADAEDGE_H_
