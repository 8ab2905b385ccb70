#ifndef GNN_OPS_TOP_NEIGHBORS_H_
#define GNN_OPS_TOP_NEIGHBORS_H_

#include <ATen/core/Tensor.h>

#include "gnn/kernels/top_neighbors.h"
#include "gnn/ops/sparse_matrix.h"

namespace augbench {

inline constexpr int64_t kTopNeighborCount = kernels::TopNeighbors::kKept;

// For each row of the matrix and each column of x, the kTopNeighborCount largest terms of the
// product's sum, in descending order and with zeros for those that are not positive. A row of the
// result holds the largest of every column, then the second largest, and so on. The matrix gets no
// gradient.
at::Tensor SelectTopNeighbors(const SparseMatrix& matrix, const at::Tensor& x);

}  // namespace augbench

#endif  // GNN_OPS_TOP_NEIGHBORS_H_
