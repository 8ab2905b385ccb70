#ifndef AUGMENT_BVAT_H_
#define AUGMENT_BVAT_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Deng, Dong and Zhu (2019), "Batch virtual adversarial training for graph convolutional networks":
//   CE + adversarial_weight * D(R) + entropy_weight * entropy,
// where D(R) is the mean KL from the predictions on X to those on X + R, and R is chosen to make it
// large. Variant `o` optimizes R for all nodes; variant `s` takes one power iteration for a sample
// of distant nodes. R is dense, nodes x features.
MethodSpec Bvat();

}  // namespace augbench

#endif  // AUGMENT_BVAT_H_
