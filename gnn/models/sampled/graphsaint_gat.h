#ifndef GNN_MODELS_SAMPLED_GRAPHSAINT_GAT_H_
#define GNN_MODELS_SAMPLED_GRAPHSAINT_GAT_H_

#include "gnn/spec/spec.h"

namespace augbench {

// GraphSAINT's attention, which has no softmax so that the sampler's correction still holds. With
// s = ReLU(h W_0 + b_0) and t = ReLU(h W_1 + b_1), each head gives LayerNorm(s_v) and
//   LayerNorm(the mean over u in N(v) of (LeakyReLU(p s_v) + LeakyReLU(q t_u)) t_u).
// It has 8 equal heads, or fewer so as to keep each 16 wide. On Flickr the authors add a layer
// without neighbors between the two, which is left out here.
ModelSpec GraphSaintGat();

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_GRAPHSAINT_GAT_H_
