// Losses on rows of logits, in nats. Each is a mean over the rows.

#ifndef GNN_OPS_LOSSES_H_
#define GNN_OPS_LOSSES_H_

#include <ATen/core/Tensor.h>

namespace augbench {

// `targets` holds a weight per row and class, usually a distribution, and gets no gradient.
at::Tensor ComputeCrossEntropy(const at::Tensor& logits, const at::Tensor& targets);

// Sigmoid cross-entropy against each label's probability, summed over the labels. `row_weights` is
// a column, or undefined if all are 1.
at::Tensor ComputeBinaryCrossEntropy(const at::Tensor& logits, const at::Tensor& labels,
                                     const at::Tensor& row_weights = {});

at::Tensor ComputeEntropy(const at::Tensor& logits);

// KL(softmax(logits) || softmax(other)), with gradients on both sides.
at::Tensor ComputeKlDivergence(const at::Tensor& logits, const at::Tensor& other);

// Returns each row's entropy. Not differentiable.
at::Tensor ComputeRowEntropies(const at::Tensor& logits);

// Returns each row's probabilities. Not differentiable.
at::Tensor Softmax(const at::Tensor& logits);

}  // namespace augbench

#endif  // GNN_OPS_LOSSES_H_
