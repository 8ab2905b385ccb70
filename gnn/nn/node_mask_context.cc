#include "gnn/nn/node_mask_context.h"

#include "gnn/ops/rows.h"

namespace augbench {

at::Tensor NodeMaskContext::Convolve(const Layer& layer, int depth, const Features& input,
                                     LayerOptions layer_options) const {
  Projections projections = ProjectFeatures(layer, depth, input, layer_options);
  if (depth == 0) {
    for (at::Tensor& rows : projections) rows = ScaleRows(rows, row_scale_);
  }
  return PropagateMessages(layer, depth, projections, layer_options);
}

}  // namespace augbench
