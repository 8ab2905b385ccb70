#ifndef AUGMENT_GRAND_H_
#define AUGMENT_GRAND_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Feng et al. (2020), "Graph random neural networks for semi-supervised learning on graphs". Each
// step predicts all nodes under several samples of DropNode, and averages over the samples
//   CE + weight * mean over nodes of |prediction - sharpened mean prediction|^2,
// with no gradient through the mean. The paper's propagation is the model `grand_mlp`.
MethodSpec Grand();

}  // namespace augbench

#endif  // AUGMENT_GRAND_H_
