#include "datasets/refit_scaling.h"

#include <utility>
#include <vector>

#include "datasets/errors.h"
#include "datasets/preprocessing.h"

namespace augbench {
namespace {

std::vector<int32_t> ListTrainingNodes(const Dataset& data, const Split& split) {
  if (data.task() == TaskKind::kNodes) return split.train;
  std::vector<int32_t> nodes;
  for (const int32_t graph : split.train) {
    for (int32_t node = data.graph_starts[graph]; node < data.graph_starts[graph + 1]; ++node) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Dataset>> RefitScaling(
    const std::shared_ptr<const Dataset>& data, const Split& split) {
  if (data->preprocessing.state == nullptr) return data;
  const FeatureTransform transform = RefitTransform(*data, ListTrainingNodes(*data, split));
  if (transform == data->preprocessing.state->transform) return data;
  ASSIGN_OR_RETURN(Dataset refitted, ApplyTransform(transform, *data));
  return std::make_shared<const Dataset>(std::move(refitted));
}

}  // namespace augbench
