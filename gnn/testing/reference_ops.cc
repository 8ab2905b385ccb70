#include "gnn/testing/reference_ops.h"

#include <ATen/ops/elu.h>
#include <ATen/ops/leaky_relu.h>
#include <ATen/ops/repeat_interleave.h>

#include "gnn/runtime/transfer.h"

namespace augbench {

at::Tensor GetEntryRows(const Csr& matrix) {
  return at::repeat_interleave(CopyToDevice(matrix.offsets, at::kCPU).diff());
}

at::Tensor GetEntryColumns(const Csr& matrix) {
  return CopyToDevice(matrix.columns, at::kCPU).to(at::kLong);
}

at::Tensor ComputeReferenceActivation(const at::Tensor& x, const Activation& activation,
                                      int32_t step) {
  at::Tensor result = x;
  if (activation.nonlinearity == Nonlinearity::kRelu) result = x.relu();
  if (activation.nonlinearity == Nonlinearity::kElu) result = at::elu(x);
  if (activation.nonlinearity == Nonlinearity::kTanh) result = x.tanh();
  if (!activation.drops()) return result;
  const RandomKey key = activation.rng.step_key().key.Child(step);
  const std::vector<int32_t> ids = CopyToHost<int32_t>(activation.row_ids);
  std::vector<double> kept;
  for (int64_t row = 0; row < x.size(0); ++row) {
    for (int64_t column = 0; column < x.size(1); ++column) {
      kept.push_back(key.Bits32(ids[row] * x.size(1) + column) * 0x1p-32 >= activation.dropout ? 1
                                                                                               : 0);
    }
  }
  return result.mul(CopyToDevice(kept, at::kCPU).view(x.sizes())).div(1 - activation.dropout);
}

at::Tensor ComputeReferenceProduct(const Csr& matrix, const at::Tensor& values,
                                   const at::Tensor& x) {
  const at::Tensor per_column = values.repeat_interleave(x.size(1) / values.size(1), 1);
  return x.new_zeros({matrix.height(), x.size(1)})
      .index_add(0, GetEntryRows(matrix),
                 x.index_select(0, GetEntryColumns(matrix)).mul(per_column));
}

at::Tensor ComputeReferenceAttention(const Csr& matrix, const at::Tensor& scores,
                                     const at::Tensor& kept) {
  const at::Tensor rows = GetEntryRows(matrix);
  const at::Tensor columns = GetEntryColumns(matrix);
  const at::Tensor centers =
      columns.index_select(0, CopyToDevice(matrix.offsets, at::kCPU).index_select(0, rows));
  const std::vector<at::Tensor> sides = scores.chunk(2, 1);
  const at::Tensor logits =
      at::leaky_relu(sides[0].index_select(0, columns).add(sides[1].index_select(0, centers)), 0.2);
  const at::Tensor weights = logits.exp().mul(kept);
  const at::Tensor totals =
      weights.new_zeros({matrix.height(), weights.size(1)}).index_add(0, rows, weights);
  return weights.div(totals.index_select(0, rows));
}

}  // namespace augbench
