#ifndef AUGMENT_UDA_H_
#define AUGMENT_UDA_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Xie et al. (2020), "Unsupervised data augmentation for consistency training", on graphs:
//   CE + weight * mean over nodes of [confident] KL(sharpened clean prediction || augmented
//   prediction),
// with no gradient through the clean prediction. Park et al. (2021) call it UDA* and do not
// describe it; we augment as their proposals do, at fixed ratios.
MethodSpec Uda();

}  // namespace augbench

#endif  // AUGMENT_UDA_H_
