#ifndef AUGMENT_VANILLA_H_
#define AUGMENT_VANILLA_H_

#include "gnn/spec/spec.h"

namespace augbench {

// No augmentation: cross-entropy on the training nodes of the original graph.
MethodSpec Vanilla();

}  // namespace augbench

#endif  // AUGMENT_VANILLA_H_
