#include "gnn/ops/attention.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

#include "gnn/kernels/edge_softmax.h"
#include "gnn/kernels/move_rows.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

at::Tensor ComputeAttentionWeights(const std::shared_ptr<const Pattern>& pattern,
                                   const at::Tensor& centers, const at::Tensor& scores,
                                   const at::Tensor& kept) {
  const kernels::CsrView matrix = pattern->view();
  TORCH_CHECK(scores.size(0) == matrix.width, "scores has ", scores.size(0), " rows, expected ",
              matrix.width);
  const int64_t heads = scores.size(1) / 2;
  const at::Tensor out = at::empty({matrix.entries, heads}, scores.options());
  Launch(out, kernels::EdgeSoftmax{matrix, GetDataPointer(scores), heads, GetDataPointer(kept),
                                   GetDataPointer(out)});

  return AttachBackward(out, {scores}, [=, weights = out.detach()](const at::Tensor& gradient) {
    const at::Tensor by_entry = at::empty(weights.sizes(), gradient.options());
    const at::Tensor by_row = at::empty({matrix.height, heads}, gradient.options());
    Launch(gradient, kernels::EdgeSoftmax{.matrix = matrix,
                                          .scores = GetDataPointer(scores),
                                          .heads = heads,
                                          .weights = GetDataPointer(weights),
                                          .weight_gradient = GetDataPointer(gradient),
                                          .logit_gradient = GetDataPointer(by_entry),
                                          .center_gradient = GetDataPointer(by_row)});
    const at::Tensor as_center = at::zeros({matrix.width, heads}, gradient.options());
    Launch(gradient, kernels::MoveRows{.input = GetDataPointer(by_row),
                                       .to = GetDataPointer<int32_t>(centers),
                                       .count = matrix.height,
                                       .width = heads,
                                       .out = GetDataPointer(as_center)});
    return std::vector{at::cat({SumByColumn(*pattern, by_entry), as_center}, 1)};
  });
}

}  // namespace augbench
