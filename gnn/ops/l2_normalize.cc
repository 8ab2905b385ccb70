#include "gnn/ops/l2_normalize.h"

#include <ATen/ops/linalg_vector_norm.h>

#include "gnn/ops/autograd.h"
#include "gnn/ops/rows.h"

namespace augbench {

at::Tensor L2NormalizeRows(const at::Tensor& x) {
  const at::Tensor lengths = at::linalg_vector_norm(x.detach(), 2, 1);
  // A zero row has no direction, so its gradient is zero.
  const at::Tensor scale = lengths.reciprocal().masked_fill_(lengths.lt(1e-12), 0);
  const at::Tensor out = ScaleRows(x.detach(), scale);
  return AttachBackward(out, {x}, [unit = out.detach(), scale](const at::Tensor& gradient) {
    return std::vector{
        ScaleRows(gradient.addcmul(unit, gradient.mul(unit).sum(1, true), -1), scale)};
  });
}

}  // namespace augbench
