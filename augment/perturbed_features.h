#ifndef AUGMENT_PERTURBED_FEATURES_H_
#define AUGMENT_PERTURBED_FEATURES_H_

#include <ATen/core/Tensor.h>

#include <vector>

#include "gnn/graph/device_graph.h"
#include "gnn/graph/features.h"

namespace augbench {

// The distinct nodes that a perturbation has rows for.
struct PerturbedRows {
  PerturbedRows(const std::vector<int32_t>& node_ids, const DeviceGraph& device_graph);

  at::Tensor nodes;
  SparseMatrix scatter_matrix;  // from those rows to all nodes'
};

// X + R for a dense R, without forming the sum, so that sparse features stay sparse.
class PerturbedFeatures : public Features {
 public:
  // The search for R computes no weight gradient, which saves a product of R's size.
  enum class GradientTarget : uint8_t { kWeights, kPerturbation };

  // Without `rows`, R has a row for every node.
  PerturbedFeatures(const Features& features, const at::Tensor& perturbation,
                    GradientTarget gradient_target, const PerturbedRows* rows = nullptr)
      : features_(features),
        perturbation_(gradient_target == GradientTarget::kWeights ? perturbation.detach()
                                                                  : perturbation),
        gradient_target_(gradient_target),
        rows_(rows) {}

  at::Tensor Matmul(const at::Tensor& weight) const override;
  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override;

 private:
  at::Tensor AddPerturbation(const at::Tensor& perturbation, const at::Tensor& weight,
                             const at::Tensor& clean) const;

  const Features& features_;
  at::Tensor perturbation_;
  GradientTarget gradient_target_;
  const PerturbedRows* rows_;
};

}  // namespace augbench

#endif  // AUGMENT_PERTURBED_FEATURES_H_
