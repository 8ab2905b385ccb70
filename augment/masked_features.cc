#include "augment/masked_features.h"

#include <ATen/ops/ones.h>

#include "gnn/ops/activation.h"
#include "gnn/ops/rows.h"

namespace augbench {

MaskedFeatures::MaskedFeatures(const Batch& batch, Axis axis, double rate, const DeviceRng& rng)
    : features_(batch.features), axis_(axis) {
  const int64_t count = axis == Axis::kRows ? batch.graph->node_count() : batch.feature_count;
  scale_ = ApplyDropout(at::ones({1, count}, rng.device()), rate, rng).view({count, 1});
}

at::Tensor MaskedFeatures::Matmul(const at::Tensor& weight) const {
  if (axis_ == Axis::kRows) return ScaleRows(features_->Matmul(weight), scale_);
  // Matmul would cache a product for each step's scaled weights.
  return MatmulWithDropout(weight, 0, {});
}

at::Tensor MaskedFeatures::MatmulWithDropout(const at::Tensor& weight, double rate,
                                             const DeviceRng& rng) const {
  if (axis_ == Axis::kRows)
    return ScaleRows(features_->MatmulWithDropout(weight, rate, rng), scale_);
  return features_->MatmulWithDropout(ScaleRows(weight, scale_), rate, rng);
}

at::Tensor MaskedFeatures::GetDenseRows() const {
  return features_->GetDenseRows().mul(axis_ == Axis::kRows ? scale_ : scale_.t());
}

}  // namespace augbench
