#include "gnn/ops/segment_matmul.h"

#include <ATen/ops/empty.h>

#include "gnn/ops/autograd.h"
#include "gnn/ops/linear.h"

namespace augbench {

at::Tensor MatmulBySegment(const at::Tensor& left, const at::Tensor& right,
                           const std::vector<int32_t>& starts) {
  const int64_t segments = std::ssize(starts) - 1;
  const auto rows = [starts](const at::Tensor& x, int64_t i) {
    return x.slice(0, starts[i], starts[i + 1]);
  };
  const auto block = [height = left.size(1)](const at::Tensor& x, int64_t i) {
    return x.narrow(0, i * height, height);
  };
  const at::Tensor a = left.detach();
  const at::Tensor b = right.detach();
  const at::Tensor out = at::empty({segments * a.size(1), b.size(1)}, a.options());
  for (int64_t i = 0; i < segments; ++i) LinearInto(rows(a, i).t(), rows(b, i), block(out, i));

  const auto backward = [=,
                         needs_right_gradient = NeedsGradient(right)](const at::Tensor& gradient) {
    std::vector gradients = {
        at::empty(a.sizes(), a.options()),
        needs_right_gradient ? at::empty(b.sizes(), b.options()) : at::Tensor()};
    for (int64_t i = 0; i < segments; ++i) {
      const at::Tensor incoming = block(gradient, i);
      LinearInto(rows(b, i), incoming.t(), rows(gradients[0], i));
      if (needs_right_gradient) LinearInto(rows(a, i), incoming, rows(gradients[1], i));
    }
    return gradients;
  };
  return AttachBackward(out, {left, right}, backward);
}

}  // namespace augbench
