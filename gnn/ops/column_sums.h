#ifndef GNN_OPS_COLUMN_SUMS_H_
#define GNN_OPS_COLUMN_SUMS_H_

#include <ATen/core/Tensor.h>

namespace augbench {

// Returns x.sum(0), without autograd.
at::Tensor SumColumns(const at::Tensor& x);

}  // namespace augbench

#endif  // GNN_OPS_COLUMN_SUMS_H_
