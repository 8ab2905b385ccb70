#ifndef GNN_OPS_AGGREGATE_H_
#define GNN_OPS_AGGREGATE_H_

#include <ATen/core/Tensor.h>

#include "gnn/ops/activation.h"
#include "gnn/ops/sparse_matrix.h"

namespace augbench {

// Operations fused into a product while it is still in registers. Every field is optional.
struct Epilogue {
  at::Tensor addend;  // the shape of the result
  at::Tensor bias;
  Activation activation;
};

// Returns activation(matrix * x + addend + bias). With several heads, head h of the matrix
// multiplies the h-th equal slice of x's columns.
at::Tensor Aggregate(const SparseMatrix& matrix, const at::Tensor& x,
                     const Epilogue& epilogue = {});

// For each entry (r, c) of a square pattern, the dot product of rows r and c of x, as a column.
at::Tensor ComputeSddmm(const std::shared_ptr<const Pattern>& pattern, const at::Tensor& x);

// For each column of the pattern, the sum of `values` over its entries. Not differentiable.
at::Tensor SumByColumn(const Pattern& pattern, const at::Tensor& values);

}  // namespace augbench

#endif  // GNN_OPS_AGGREGATE_H_
