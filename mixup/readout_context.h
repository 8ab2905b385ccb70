#ifndef MIXUP_READOUT_CONTEXT_H_
#define MIXUP_READOUT_CONTEXT_H_

#include <utility>

#include "gnn/nn/forward_context.h"
#include "gnn/train/pairing.h"

namespace augbench {

// Mixup for graphs (Wang et al., 2021, section 3.3), for any model: message passing is unchanged,
// and every readout is mixed with its partner's by the same weight.
class ReadoutContext : public ForwardContext {
 public:
  ReadoutContext(const BlockList& blocks, const MaskedGraph& masked_graph, DeviceRng rng,
                 const Pairing& pairing)
      : ForwardContext(blocks, masked_graph, std::move(rng)), pairing_(pairing) {}

  at::Tensor TransformReadout(const at::Tensor& readout) const override {
    return pairing_.MixRows(readout);
  }

 private:
  const Pairing& pairing_;
};

}  // namespace augbench

#endif  // MIXUP_READOUT_CONTEXT_H_
