#ifndef GNN_MODELS_GAT_H_
#define GNN_MODELS_GAT_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Veličković et al. (2018), "Graph attention networks". Per head, with z = h W:
//   h'_v = b + sum over u in N(v) and v itself of softmax_u(LeakyReLU(p.z_v + q.z_u)) z_u.
// Hidden layers concatenate their heads. By default it uses ReLU and no input dropout, as in Park
// et al. (2021) and unlike the original.
ModelSpec Gat();

}  // namespace augbench

#endif  // GNN_MODELS_GAT_H_
