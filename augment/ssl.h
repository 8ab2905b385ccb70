#ifndef AUGMENT_SSL_H_
#define AUGMENT_SSL_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Our reconstruction of Zhu, Du and Yan (2020), "Self-supervised training of graph convolutional
// networks", for which we found neither code nor settings. The model, with embeddings in place of
// its logits, is pretrained to reconstruct the original graph from one with edges and feature
// entries dropped. All but its last layer then initialize supervised training.
MethodSpec Ssl();

class TrainState;

// The first phase: replaces the weights of `state`, except the last layer's, by pretrained ones.
absl::Status Pretrain(const TrainState& state);

}  // namespace augbench

#endif  // AUGMENT_SSL_H_
