#ifndef GNN_MODELS_GRAPHSAGE_H_
#define GNN_MODELS_GRAPHSAGE_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Hamilton, Ying and Leskovec (2017), "Inductive representation learning on large graphs":
//   h'_v = b + h_v W_self + (mean over u in N(v) of h_u) W_neighbors,  where an empty mean is 0.
// As in Park et al. (2021), and unlike the original, it reads all neighbors, adds the two parts
// instead of joining them, and does not scale rows to unit length. With a linear classifier it is
// the model that the released code of Wang et al. (2021) calls GCN.
ModelSpec GraphSage();

}  // namespace augbench

#endif  // GNN_MODELS_GRAPHSAGE_H_
