#ifndef GNN_NN_CACHED_LAYER_CONTEXT_H_
#define GNN_NN_CACHED_LAYER_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include <vector>

#include "gnn/nn/forward_context.h"

namespace augbench {

// A no-grad forward pass that stores the activations before its first dropout in `cache`, so that
// another pass with the same weights, blocks and masked graph can resume from them.
class CachedLayerContext : public ForwardContext {
 public:
  CachedLayerContext(const BlockList& blocks, const MaskedGraph& masked_graph, DeviceRng rng,
                     std::vector<at::Tensor>& cache, bool weights_changed)
      : ForwardContext(blocks, masked_graph, std::move(rng)),
        cache_(cache),
        weights_changed_(weights_changed) {}

  at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                      LayerOptions layer_options) const override;

 private:
  void StoreInCache(const std::vector<at::Tensor>& tensors) const;

  std::vector<at::Tensor>& cache_;
  bool weights_changed_;
};

}  // namespace augbench

#endif  // GNN_NN_CACHED_LAYER_CONTEXT_H_
