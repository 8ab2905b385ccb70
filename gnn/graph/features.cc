#include "gnn/graph/features.h"

#include <ATen/ops/empty.h>

#include <algorithm>
#include <utility>

#include "gnn/ops/activation.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/linear.h"

namespace augbench {

at::Tensor HiddenFeatures::Matmul(const at::Tensor& weight) const { return Linear(rows_, weight); }

at::Tensor HiddenFeatures::MatmulWithDropout(const at::Tensor& weight, double rate,
                                             const DeviceRng& rng) const {
  return Linear(ApplyDropout(rows_, rate, rng), weight);
}

at::Tensor InputFeatures::Matmul(const at::Tensor& weight) const {
  auto product = std::ranges::find_if(
      products_, [&](const Product& cached) { return cached.weight.is_same(weight); });
  if (product == products_.end()) {
    // The backward pass reads only the features, so one autograd node serves all weight versions.
    const at::AutoGradMode record(true);
    product = products_.insert(product, {weight, -1, AllocateProduct(weight, 0, {})});
  }
  // In place, because a CUDA graph replay expects the product at the same address.
  if (std::exchange(product->version, weight._version()) != weight._version()) {
    storage_.MultiplyInto(weight, /*transposed=*/false, product->value.tensor_data(), 0, {});
  }
  return product->value;
}

at::Tensor InputFeatures::MatmulWithDropout(const at::Tensor& weight, double rate,
                                            const DeviceRng& rng) const {
  at::Tensor value = AllocateProduct(weight, rate, rng);
  storage_.MultiplyInto(weight, /*transposed=*/false, value.tensor_data(), rate, rng);
  return value;
}

at::Tensor InputFeatures::AllocateProduct(const at::Tensor& weight, double rate,
                                          const DeviceRng& rng) const {
  const auto backward = [&storage = storage_, rate, rng](const at::Tensor& gradient) {
    const at::Tensor out = at::empty({storage.width(), gradient.size(1)}, gradient.options());
    storage.MultiplyInto(gradient, /*transposed=*/true, out, rate, rng);
    return std::vector{out};
  };
  return AttachBackward(at::empty({storage_.rows(), weight.size(1)}, weight.options()), {weight},
                        backward);
}

}  // namespace augbench
