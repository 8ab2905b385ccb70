#ifndef AUGMENT_FEATURE_MASK_H_
#define AUGMENT_FEATURE_MASK_H_

#include "gnn/spec/spec.h"

namespace augbench {

MethodSpec FeatureMask();

}  // namespace augbench

#endif  // AUGMENT_FEATURE_MASK_H_
