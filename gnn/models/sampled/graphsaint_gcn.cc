#include "gnn/models/sampled/graphsaint_gcn.h"

#include "gnn/models/sampled/saint_network.h"

namespace augbench {

ModelSpec GraphSaintGcn() {
  return MakeSaintSpec("graphsaint_gcn", "mean aggregation", [](const ModelContext& context) {
    return BuildMeanSaint(context, /*jumping_knowledge=*/false);
  });
}

}  // namespace augbench
