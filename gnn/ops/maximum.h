#ifndef GNN_OPS_MAXIMUM_H_
#define GNN_OPS_MAXIMUM_H_

#include <ATen/core/Tensor.h>

#include "gnn/ops/sparse_matrix.h"

namespace augbench {

// Like Aggregate, but takes the channel-wise maximum over the rows of x whose entry is nonzero,
// instead of their weighted sum. A row without such an entry gives 0. On a tie the first row gets
// the gradient.
at::Tensor AggregateMaximum(const SparseMatrix& matrix, const at::Tensor& x);

}  // namespace augbench

#endif  // GNN_OPS_MAXIMUM_H_
