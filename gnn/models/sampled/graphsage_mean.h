#ifndef GNN_MODELS_SAMPLED_GRAPHSAGE_MEAN_H_
#define GNN_MODELS_SAMPLED_GRAPHSAGE_MEAN_H_

#include "gnn/spec/spec.h"

namespace augbench {

// GraphSAGE on sampled neighbors, which it averages.
ModelSpec GraphSageMean();

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_GRAPHSAGE_MEAN_H_
