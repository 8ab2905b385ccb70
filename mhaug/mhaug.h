#ifndef MHAUG_MHAUG_H_
#define MHAUG_MHAUG_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Park et al. (2021), "Metropolis-Hastings data augmentation for graph neural networks". An epoch
// is one proposal of the sampler. Only an accepted one updates the weights, on
//   CE(previous state) + gamma 1 KL(previous state || accepted state) + gamma 2 entropy(intact
//   graph),
// the last two over all nodes. This follows the authors' code where the paper is silent.
MethodSpec MhAug();

// The paper's ablations, with all other settings unchanged.
MethodSpec MhAugNoReg();
MethodSpec MhAugNoNorm();
MethodSpec MhAugNoEntropy();

}  // namespace augbench

#endif  // MHAUG_MHAUG_H_
