// Dense reference implementations of the sampled models' common parts, with three layers.

#ifndef GNN_TESTING_REFERENCE_SAMPLED_H_
#define GNN_TESTING_REFERENCE_SAMPLED_H_

#include <functional>

#include "gnn/testing/batch_models.h"

namespace augbench {

// The row-normalized adjacency.
at::Tensor ComputeMeanMatrix(const ReferenceInputs& reference);

// Maps a layer's input to its output, or to the neighbor half of its output.
using ReferenceConv = std::function<at::Tensor(ReferenceInputs&, const at::Tensor& h)>;

at::Tensor ComputeReferenceSage(const ReferenceConv& aggregate, ReferenceInputs& reference);

// Standardizes each of `groups` parts of every row, then scales and shifts.
at::Tensor ComputeReferenceLayerNorm(ReferenceInputs& reference, const at::Tensor& x,
                                     int64_t groups);

at::Tensor ComputeReferenceSaintLayer(ReferenceInputs& reference, const at::Tensor& h);
at::Tensor ComputeReferenceSaint(const ReferenceConv& layer, bool jumping_knowledge,
                                 ReferenceInputs& reference);

}  // namespace augbench

#endif  // GNN_TESTING_REFERENCE_SAMPLED_H_
