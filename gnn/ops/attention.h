#ifndef GNN_OPS_ATTENTION_H_
#define GNN_OPS_ATTENTION_H_

#include <ATen/core/Tensor.h>

#include <memory>

#include "gnn/ops/sparse_matrix.h"

namespace augbench {

// Returns graph attention weights, one row per entry and one column per head: over each row of
// `pattern`, the softmax of LeakyReLU(source score + center score).
//
// Each row of `pattern` starts with its center, whose column `centers` lists. `scores` holds, for
// each column of `pattern`, every head's source score and then its center score. An entry whose
// `kept` is 0 is excluded from the softmax; `kept` may be undefined.
at::Tensor ComputeAttentionWeights(const std::shared_ptr<const Pattern>& pattern,
                                   const at::Tensor& centers, const at::Tensor& scores,
                                   const at::Tensor& kept);

}  // namespace augbench

#endif  // GNN_OPS_ATTENTION_H_
