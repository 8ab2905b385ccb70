#include "gnn/ops/maximum.h"

#include <ATen/ops/empty.h>

#include "gnn/kernels/row_maximum.h"
#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

at::Tensor AggregateMaximum(const SparseMatrix& matrix, const at::Tensor& x) {
  const kernels::CsrView& view = matrix.pattern().view();
  TORCH_CHECK(x.size(0) == view.width, "x has ", x.size(0), " rows, expected ", view.width);
  const at::Tensor out = at::empty({view.height, x.size(1)}, x.options());
  const at::Tensor argmax = at::empty(out.sizes(), x.options());
  Launch(out, kernels::RowMaximum{view, GetDataPointer(matrix.values()), GetDataPointer(x),
                                  x.size(1), GetDataPointer(argmax), GetDataPointer(out)});
  return AttachBackward(out, {x}, [matrix, argmax](const at::Tensor& gradient) {
    const Pattern& pattern = matrix.pattern();
    const at::Tensor input_gradient =
        at::empty({pattern.view().width, gradient.size(1)}, gradient.options());
    Launch(input_gradient,
           kernels::RowMaximum{.matrix = pattern.view(),
                               .input = GetDataPointer(gradient),
                               .width = gradient.size(1),
                               .argmax = GetDataPointer(argmax),
                               .out = GetDataPointer(input_gradient),
                               .transposed = pattern.transposed().csr.view(),
                               .origin = GetDataPointer<int32_t>(pattern.transposed().origin)});
    return std::vector{input_gradient};
  });
}

}  // namespace augbench
