#ifndef MIXUP_ONE_STAGE_CONTEXT_H_
#define MIXUP_ONE_STAGE_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include <vector>

#include "gnn/nn/forward_context.h"
#include "gnn/train/pairing.h"
#include "mixup/branch_blocks.h"

namespace augbench {

// The ablation of TwoBranchContext without stage one (Wang et al., 2021, Table 8). Every node has
// one hidden state, which for a training node is that of its pair, so neighbors send mixed states.
class OneStageContext : public ForwardContext {
 public:
  static constexpr Stages kStages = Stages::kOne;

  OneStageContext(const BranchBlocks& blocks, const MaskedGraph& masked_graph, DeviceRng rng,
                  const Pairing& pairing)
      : ForwardContext(blocks.blocks, masked_graph, std::move(rng)),
        blocks_(blocks),
        pairing_(pairing) {}

  at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                      LayerOptions layer_options) const override;
  at::Tensor SliceToDstNodes(const at::Tensor& state, int depth) const override;

 private:
  std::vector<RowTerm> BuildFirstLayerCenters() const;

  const BranchBlocks& blocks_;
  const Pairing& pairing_;
};

}  // namespace augbench

#endif  // MIXUP_ONE_STAGE_CONTEXT_H_
