#ifndef GNN_MODELS_SAMPLED_GRAPHSAINT_JKNET_H_
#define GNN_MODELS_SAMPLED_GRAPHSAINT_JKNET_H_

#include "gnn/spec/spec.h"

namespace augbench {

// GraphSaintGcn whose classifier reads every layer's output (Xu et al., 2018).
ModelSpec GraphSaintJkNet();

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_GRAPHSAINT_JKNET_H_
