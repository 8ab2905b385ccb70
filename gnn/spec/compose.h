#ifndef GNN_SPEC_COMPOSE_H_
#define GNN_SPEC_COMPOSE_H_

#include <span>

#include "absl/status/statusor.h"
#include "gnn/spec/spec.h"

namespace augbench {

// Returns the method that applies all `parts`, such as dropedge+mixup, or says why they cannot
// combine. At most one part may be other than a transform. The result is named after the transforms
// in alphabetical order and then that part, so the order of `parts` has no effect. A transform's
// option that another part has too is prefixed with its name, as in `dropedge.drop_rate`.
absl::StatusOr<MethodSpec> ComposeMethods(std::span<const MethodSpec* const> parts);

// Returns the settings under the names that the transform's own config gives them.
Settings GetTransformSettings(const TransformSpec& transform, const Settings& settings);

}  // namespace augbench

#endif  // GNN_SPEC_COMPOSE_H_
