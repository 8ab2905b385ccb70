#ifndef GNN_OPS_L2_NORMALIZE_H_
#define GNN_OPS_L2_NORMALIZE_H_

#include <ATen/core/Tensor.h>

namespace augbench {

// Scales each row to unit L2 norm. A zero row stays zero.
at::Tensor L2NormalizeRows(const at::Tensor& x);

}  // namespace augbench

#endif  // GNN_OPS_L2_NORMALIZE_H_
