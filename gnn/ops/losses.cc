#include "gnn/ops/losses.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/softplus.h>

#include "gnn/kernels/row_loss.h"
#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

using kernels::LossKind;

struct RowLosses {
  at::Tensor losses;
  at::Tensor gradient;
  at::Tensor other_gradient;
};

RowLosses ComputeRowLosses(LossKind kind, const at::Tensor& logits, const at::Tensor& other) {
  TORCH_CHECK(!other.defined() || other.sizes() == logits.sizes(),
              "the loss's second argument must have the shape of logits, ", logits.sizes());
  RowLosses rows = {at::empty({logits.size(0)}, logits.options()),
                    at::empty(logits.sizes(), logits.options())};
  if (kind == LossKind::kDivergence)
    rows.other_gradient = at::empty(logits.sizes(), logits.options());
  Launch(logits,
         kernels::RowLoss{kind, GetDataPointer(logits), GetDataPointer(other), logits.size(0),
                          logits.size(1), GetDataPointer(rows.losses),
                          GetDataPointer(rows.gradient), GetDataPointer(rows.other_gradient)});
  return rows;
}

at::Tensor ComputeMeanLoss(LossKind kind, const at::Tensor& logits, const at::Tensor& other) {
  const RowLosses rows = ComputeRowLosses(kind, logits, other);
  return AttachBackward(rows.losses.mean(), {logits, other}, [rows](const at::Tensor& scale) {
    return std::vector{rows.gradient.mul(scale), rows.other_gradient.defined()
                                                     ? rows.other_gradient.mul(scale)
                                                     : at::Tensor()};
  });
}

}  // namespace

at::Tensor ComputeCrossEntropy(const at::Tensor& logits, const at::Tensor& targets) {
  return ComputeMeanLoss(LossKind::kCrossEntropy, logits, targets);
}

at::Tensor ComputeBinaryCrossEntropy(const at::Tensor& logits, const at::Tensor& labels,
                                     const at::Tensor& row_weights) {
  const at::Tensor losses = at::softplus(logits).addcmul(logits, labels, -1);
  return (row_weights.defined() ? losses.mul(row_weights) : losses).sum().div(logits.size(0));
}

at::Tensor ComputeEntropy(const at::Tensor& logits) {
  return ComputeMeanLoss(LossKind::kEntropy, logits, {});
}

at::Tensor ComputeKlDivergence(const at::Tensor& logits, const at::Tensor& other) {
  return ComputeMeanLoss(LossKind::kDivergence, logits, other);
}

at::Tensor Softmax(const at::Tensor& logits) {
  return ComputeRowLosses(LossKind::kSoftmax, logits, {}).gradient;
}

at::Tensor ComputeRowEntropies(const at::Tensor& logits) {
  return ComputeRowLosses(LossKind::kEntropy, logits, {}).losses;
}

}  // namespace augbench
