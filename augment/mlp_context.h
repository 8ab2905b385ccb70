#ifndef AUGMENT_MLP_CONTEXT_H_
#define AUGMENT_MLP_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include "gnn/nn/forward_context.h"
#include "gnn/train/pairing.h"

namespace augbench {

// A graph in which each node's only neighbor is itself. On it any model reduces to an MLP: GCN
// skips aggregation, GraphSAGE adds its two matrices, and GAT keeps only its projections.
struct SelfLoopGraph {
  SelfLoopGraph(int64_t nodes, int depth, c10::Device device);
  SelfLoopGraph(const SelfLoopGraph&) = delete;
  SelfLoopGraph& operator=(const SelfLoopGraph&) = delete;

  DeviceGraph device_graph;
  MaskedGraph masked_graph;
  BlockList blocks;
};

// A forward pass of that MLP on distinct `nodes`, whose first-layer outputs are mixed by `pairing`.
class MlpContext : public ForwardContext {
 public:
  MlpContext(const SelfLoopGraph& graph, DeviceRng rng, at::Tensor nodes, const Pairing& pairing)
      : ForwardContext(graph.blocks, graph.masked_graph, std::move(rng)),
        graph_(graph),
        nodes_(std::move(nodes)),
        pairing_(pairing) {}

  at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                      LayerOptions layer_options) const override;

 private:
  const SelfLoopGraph& graph_;
  at::Tensor nodes_;
  const Pairing& pairing_;
};

}  // namespace augbench

#endif  // AUGMENT_MLP_CONTEXT_H_
