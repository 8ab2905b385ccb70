// Gather and scatter operations on rows. Indices are int32 and must have no duplicates, so that
// gradients are scattered without atomics and are bitwise deterministic.

#ifndef GNN_OPS_ROWS_H_
#define GNN_OPS_ROWS_H_

#include <ATen/core/Tensor.h>

#include <vector>

namespace augbench {

// Rows first + index[i], or first + i without an index.
struct RowIndices {
  int64_t first = 0;
  at::Tensor index;
};

// Adds scale[i] * x[from[i]] to row to[i] of the result, for i below `count`.
struct RowTerm {
  int64_t count;
  RowIndices from;
  RowIndices to;
  at::Tensor scale;  // 1 if undefined; gets no gradient
};

// Returns the sum of `terms`. Each term must write either only new output rows or only rows that an
// earlier term wrote, and together they must cover rows 0 to height - 1 in order.
at::Tensor AssembleRows(const at::Tensor& x, std::vector<RowTerm> terms);

// x[index]. An index may repeat if x needs no gradient.
at::Tensor GatherRows(const at::Tensor& x, const at::Tensor& index);

// x[i] * scale[i].
at::Tensor ScaleRows(const at::Tensor& x, const at::Tensor& scale);

}  // namespace augbench

#endif  // GNN_OPS_ROWS_H_
