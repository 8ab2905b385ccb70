#include "augment/vanilla.h"

namespace augbench {

MethodSpec Vanilla() {
  return {.description = {.name = "vanilla", .summary = "No augmentation"},
          .batch_kinds = kAllBatchKinds,
          .supports_multi_label = true};
}

}  // namespace augbench
