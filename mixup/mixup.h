#ifndef MIXUP_MIXUP_H_
#define MIXUP_MIXUP_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Wang et al. (2021), "Mixup for node and graph classification", for nodes: each epoch pairs the
// training nodes by a random permutation and trains on mixtures of their features, neighborhoods
// and labels. The paper samples partners from all nodes, which would read held-out labels; like the
// authors' code, we sample from the training nodes. On a set of graphs it mixes readouts within a
// batch.
MethodSpec Mixup();

// The paper's ablation without stage one.
MethodSpec MixupOneStage();

}  // namespace augbench

#endif  // MIXUP_MIXUP_H_
