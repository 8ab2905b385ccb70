#include "gnn/nn/forward_context.h"

#include <stdexcept>

#include "gnn/ops/rows.h"

namespace augbench {

namespace {

class DroppedFeatures : public Features {
 public:
  DroppedFeatures(const Features& features, double rate, DeviceRng rng)
      : features_(features), rate_(rate), rng_(std::move(rng)) {}

  at::Tensor Matmul(const at::Tensor& weight) const override {
    return features_.MatmulWithDropout(weight, rate_, rng_);
  }

  at::Tensor MatmulWithDropout(const at::Tensor& /*weight*/, double /*rate*/,
                               const DeviceRng& /*rng*/) const override {
    throw std::logic_error("input dropout is already applied by ForwardContext");
  }

  at::Tensor GetDenseRows() const override {
    return ApplyDropout(features_.GetDenseRows(), rate_, rng_);
  }

 private:
  const Features& features_;
  double rate_;
  DeviceRng rng_;
};

}  // namespace

at::Tensor ForwardContext::SliceToDstNodes(const at::Tensor& state, int depth) const {
  const int64_t rows = block(depth).rows();
  if (rows == state.size(0)) return state;
  return AssembleRows(state, {{.count = rows}});
}

Projections ForwardContext::ProjectFeatures(const Layer& layer, int depth, const Features& input,
                                            LayerOptions layer_options) const {
  if (layer_options.input_dropout == 0 || rng_.is_disabled()) return layer.ProjectFeatures(input);
  return layer.ProjectFeatures(
      DroppedFeatures(input, layer_options.input_dropout, rng_.Child("input").Child(depth)));
}

}  // namespace augbench
