#ifndef AUGMENT_MASKED_FEATURES_H_
#define AUGMENT_MASKED_FEATURES_H_

#include <ATen/core/Tensor.h>

#include <memory>

#include "gnn/graph/features.h"
#include "gnn/loader/batch.h"

namespace augbench {

// Features with entire rows or columns zeroed, each with probability `rate`, and the rest divided
// by 1 - rate. The scale is applied to the product or the weights, so sparse features stay sparse,
// and forward passes that mask rows share one product.
class MaskedFeatures : public Features {
 public:
  enum class Axis : uint8_t { kRows, kColumns };

  MaskedFeatures(const Batch& batch, Axis axis, double rate, const DeviceRng& rng);

  // A column with 0 or 1 / (1 - rate) for each row or column of the features.
  const at::Tensor& scale() const { return scale_; }

  at::Tensor Matmul(const at::Tensor& weight) const override;
  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override;
  at::Tensor GetDenseRows() const override;

 private:
  std::shared_ptr<const Features> features_;
  Axis axis_;
  at::Tensor scale_;
};

}  // namespace augbench

#endif  // AUGMENT_MASKED_FEATURES_H_
