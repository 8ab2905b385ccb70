#ifndef AUGMENT_NODEMIXUP_H_
#define AUGMENT_NODEMIXUP_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Lu et al. (2024), "NodeMixup: tackling under-reaching for graph neural networks". Each step pairs
// training nodes with confidently predicted unlabeled ones, and adds two cross-entropies to the
// supervised loss: for intra-class pairs, mixed in features and edges; and for inter-class pairs,
// mixed in features and labels and classified without the graph.
MethodSpec NodeMixup();

}  // namespace augbench

#endif  // AUGMENT_NODEMIXUP_H_
