#ifndef AUGMENT_GRAPHMIX_H_
#define AUGMENT_GRAPHMIX_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Verma et al. (2021), "GraphMix: improved training of GNNs for semi-supervised learning". Each
// epoch randomly takes either a supervised step, or a step of the weight-sharing MLP with Manifold
// Mixup on the training nodes and on as many other nodes, whose targets are the model's own
// sharpened predictions. We sample those nodes without replacement.
MethodSpec GraphMix();

}  // namespace augbench

#endif  // AUGMENT_GRAPHMIX_H_
