#include "gnn/ops/top_neighbors.h"

#include <ATen/ops/empty.h>

#include "gnn/ops/aggregate.h"
#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

at::Tensor SelectTopNeighbors(const SparseMatrix& matrix, const at::Tensor& x) {
  const kernels::CsrView view = matrix.pattern().view();
  const at::Tensor largest = at::empty({view.height, kTopNeighborCount * x.size(1)}, x.options());
  const at::Tensor indices = at::empty(largest.sizes(), x.options());
  Launch(x, kernels::TopNeighbors{view, GetDataPointer(matrix.values()), GetDataPointer(x),
                                  x.size(1), GetDataPointer(largest), GetDataPointer(indices)});
  return AttachBackward(largest, {x}, [=, width = x.size(1)](const at::Tensor& gradient) {
    const at::Tensor by_entry = at::empty({view.entries, width}, gradient.options());
    Launch(gradient, kernels::TopNeighbors{.matrix = view,
                                           .values = GetDataPointer(matrix.values()),
                                           .width = width,
                                           .indices = GetDataPointer(indices),
                                           .gradient = GetDataPointer(gradient),
                                           .entry_gradient = GetDataPointer(by_entry)});
    return std::vector{SumByColumn(matrix.pattern(), by_entry)};
  });
}

}  // namespace augbench
