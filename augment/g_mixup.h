#ifndef AUGMENT_G_MIXUP_H_
#define AUGMENT_G_MIXUP_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Han et al. (2022), "G-Mixup: graph data augmentation for graph classification". Estimates a
// graphon from each class's training graphs. Then, once, it samples additional training graphs,
// each from a mixture of two classes' graphons and with the same mixture of their labels.
MethodSpec GMixup();

}  // namespace augbench

#endif  // AUGMENT_G_MIXUP_H_
