#ifndef AUGMENT_DROPMESSAGE_H_
#define AUGMENT_DROPMESSAGE_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Fang et al. (2023), "DropMessage: unifying random dropping for graph neural networks": dropout on
// each element of each message, so that a node sends a different mask along every edge and its self
// loop. A message is the source's row after the layer's weights; in the authors' code it is the row
// before them.
MethodSpec DropMessage();

}  // namespace augbench

#endif  // AUGMENT_DROPMESSAGE_H_
