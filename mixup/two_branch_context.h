#ifndef MIXUP_TWO_BRANCH_CONTEXT_H_
#define MIXUP_TWO_BRANCH_CONTEXT_H_

#include <ATen/core/Tensor.h>

#include <vector>

#include "gnn/nn/forward_context.h"
#include "gnn/train/pairing.h"
#include "mixup/branch_blocks.h"

namespace augbench {

// Mixup's two-stage, two-branch forward pass (Wang et al., 2021, Algorithm 1), for any model. With
// F(c, a) a layer applied to center c and to the unmixed neighbors of node a, each layer computes
//   m' = lambda F(m, i) + (1 - lambda) F(m, j),  from  m = lambda x_i + (1 - lambda) x_j.
//
// The hidden state holds stage one's rows and then one row m per pair. The last layer returns only
// the latter. The nonlinearity is applied inside the branches, and dropout after mixing.
class TwoBranchContext : public ForwardContext {
 public:
  static constexpr Stages kStages = Stages::kTwo;

  TwoBranchContext(const BranchBlocks& blocks, const MaskedGraph& masked_graph, DeviceRng rng,
                   const Pairing& pairing)
      : ForwardContext(blocks.blocks, masked_graph, std::move(rng)),
        blocks_(blocks),
        pairing_(pairing) {}

  at::Tensor Convolve(const Layer& layer, int depth, const Features& input,
                      LayerOptions layer_options) const override;
  at::Tensor SliceToDstNodes(const at::Tensor& state, int depth) const override;

 private:
  std::vector<RowTerm> BuildFirstLayerCenters() const;
  std::vector<RowTerm> BuildHiddenLayerCenters(int depth) const;

  const BranchBlocks& blocks_;
  const Pairing& pairing_;
};

}  // namespace augbench

#endif  // MIXUP_TWO_BRANCH_CONTEXT_H_
