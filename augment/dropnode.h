#ifndef AUGMENT_DROPNODE_H_
#define AUGMENT_DROPNODE_H_

#include "gnn/spec/spec.h"

namespace augbench {

MethodSpec DropNode();

}  // namespace augbench

#endif  // AUGMENT_DROPNODE_H_
