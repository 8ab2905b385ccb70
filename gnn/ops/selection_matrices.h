// Sparse matrices that select or pool rows, built on the host.

#ifndef GNN_OPS_SELECTION_MATRICES_H_
#define GNN_OPS_SELECTION_MATRICES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "gnn/ops/sparse_matrix.h"

namespace augbench {

// Without `values`, every entry is 1.
SparseMatrix MakeSparse(Csr positions, const std::vector<float>& values, c10::Device device);

// Row i of its product with x is x[rows[i]], or zeros if that is negative. Rows may repeat.
SparseMatrix MakeRowSelection(std::span<const int32_t> rows, const at::Tensor& x);

// Row i adds up rows starts[i] to starts[i + 1] - 1, from starts[0] = 0 on.
SparseMatrix MakeSegmentSums(std::span<const int32_t> starts, c10::Device device);

// MakeSegmentSums for `count` segments of `size` rows each.
SparseMatrix MakeEqualSegmentSums(int64_t count, int64_t size, c10::Device device);

}  // namespace augbench

#endif  // GNN_OPS_SELECTION_MATRICES_H_
