#ifndef AUGMENT_FLAG_H_
#define AUGMENT_FLAG_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Kong et al. (2022), "Robust optimization as data augmentation for large-scale graphs". A feature
// perturbation is initialized uniformly within one step size, and then follows signed gradient
// ascent on the training loss. The update uses the mean of the losses over those steps. Unlabeled
// nodes have a larger step size.
MethodSpec FlagMethod();

}  // namespace augbench

#endif  // AUGMENT_FLAG_H_
