#ifndef GNN_MODELS_SAMPLED_GRAPHSAGE_POOL_H_
#define GNN_MODELS_SAMPLED_GRAPHSAGE_POOL_H_

#include "gnn/spec/spec.h"

namespace augbench {

// GraphSAGE on sampled neighbors, with the channel-wise maximum of ReLU(h W + b), which is four
// times as wide as `hidden`. It ignores edge weights.
ModelSpec GraphSagePool();

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_GRAPHSAGE_POOL_H_
