#ifndef GNN_NN_GRAPH_MODEL_H_
#define GNN_NN_GRAPH_MODEL_H_

#include <vector>

#include "gnn/nn/model.h"

namespace augbench {

// A graph classification model: it computes readout vectors for each graph of a batch, and then
// classifies them. In evaluation a graph's logits do not depend on the rest of its batch.
class GraphModel : public Model {
 public:
  using Readouts = std::vector<at::Tensor>;  // each has a row per graph
  using Model::Model;

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const final {
    Readouts readouts = ComputeReadouts(
        input, forward_context,
        *forward_context.GetLayerGraph(0).masked_graph.device_graph().graph_batch_index());
    for (at::Tensor& readout : readouts) readout = forward_context.TransformReadout(readout);
    return ComputeLogits(readouts, forward_context.GetHeadRng());
  }

 private:
  virtual Readouts ComputeReadouts(const Features& input, const ForwardContext& forward_context,
                                   const GraphBatchIndex& graphs) const = 0;
  virtual at::Tensor ComputeLogits(const Readouts& readouts, const DeviceRng& rng) const = 0;
};

}  // namespace augbench

#endif  // GNN_NN_GRAPH_MODEL_H_
