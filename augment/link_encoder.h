#ifndef AUGMENT_LINK_ENCODER_H_
#define AUGMENT_LINK_ENCODER_H_

#include <ATen/core/Tensor.h>

#include "gnn/loader/batch.h"
#include "gnn/nn/forward_context.h"
#include "gnn/nn/gcn_layer.h"

namespace augbench {

// GAug's edge predictor: two GCN layers without bias, dropout or weight decay.
class LinkEncoder {
 public:
  struct Shape {
    int64_t hidden;
    Nonlinearity after_hidden;
    int64_t outputs;
    Nonlinearity after_outputs;
  };

  LinkEncoder(int64_t features, Shape shape, Parameters& parameters)
      : shape_(shape),
        first_(features, shape.hidden, false, DisableDecay(parameters)),
        second_(shape.hidden, shape.outputs, false, parameters) {}

  at::Tensor operator()(const Batch& batch) const {
    const BlockList full = batch.graph->GetFullBlocks(2);
    const ForwardContext forward_context(full, *batch.masked_graph);
    const at::Tensor hidden =
        forward_context.Convolve(first_, 0, *batch.features, {.nonlinearity = shape_.after_hidden});
    return forward_context.Convolve(second_, 1, HiddenFeatures(hidden),
                                    {.nonlinearity = shape_.after_outputs});
  }

 private:
  static Parameters& DisableDecay(Parameters& parameters) {
    parameters.StopDecay();
    return parameters;
  }

  Shape shape_;
  GcnLayer first_;
  GcnLayer second_;
};

}  // namespace augbench

#endif  // AUGMENT_LINK_ENCODER_H_
