#include "gnn/models/sampled/graphsaint_jknet.h"

#include "gnn/models/sampled/saint_network.h"

namespace augbench {

ModelSpec GraphSaintJkNet() {
  ModelSpec spec =
      MakeSaintSpec("graphsaint_jknet", "jumping knowledge", [](const ModelContext& context) {
        return BuildMeanSaint(context, /*jumping_knowledge=*/true);
      });
  spec.description.cost = 1.3;
  spec.estimate_resources = [](const Settings&, const DataSize&, const StepSize&) {
    return ResourceEstimate{.keeps_every_layer = true};
  };
  return spec;
}

}  // namespace augbench
