#ifndef GNN_TRAIN_PAIRING_H_
#define GNN_TRAIN_PAIRING_H_

#include <ATen/core/Tensor.h>

#include "gnn/loader/targets.h"
#include "gnn/ops/rows.h"
#include "gnn/ops/sampling.h"

namespace augbench {

// Mixup pairs: pair i mixes row i, with weight `lambda[i]`, and row `partner[i]`.
struct Pairing {
  // A single value in `lambdas` is broadcast to all pairs.
  Pairing(at::Tensor partners, const at::Tensor& lambdas)
      : partner(std::move(partners)),
        lambda(lambdas.expand({size()}).contiguous()),
        partner_lambda(lambda.neg().add_(1)) {}

  int64_t size() const { return partner.numel(); }

  at::Tensor MixRows(const at::Tensor& x) const {
    return AssembleRows(x,
                        {{.count = size(), .scale = lambda},
                         {.count = size(), .from = {.index = partner}, .scale = partner_lambda}});
  }

  // Returns targets whose loss is the mixture of the two rows' losses, each with its sample weight.
  Targets MixTargets(const Targets& targets) const {
    if (!targets.sample_weights.defined())
      return {MixRows(targets.labels), {}, targets.multi_label};
    const at::Tensor weights = MixRows(targets.sample_weights);
    return {MixRows(targets.GetWeightedLabels()).div_(weights), weights, targets.multi_label};
  }

  at::Tensor partner;  // a permutation, as int32
  at::Tensor lambda;
  at::Tensor partner_lambda;
};

// Samples the partners, and `lambdas` weights from Beta(alpha, alpha): 1, or 1 per pair.
inline Pairing SamplePairing(int64_t pairs, int64_t lambdas, double alpha, const DeviceRng& rng) {
  return {SamplePermutation(pairs, rng.Child("partners")),
          SampleBeta(lambdas, alpha, rng.Child("lambda"))};
}

}  // namespace augbench

#endif  // GNN_TRAIN_PAIRING_H_
