#include "augment/dropnode.h"

#include <memory>

#include "augment/masked_features.h"
#include "gnn/train/method.h"

namespace augbench {

namespace {

struct DropNodeConfig {
  double drop_rate = 0.3;

  void Bind(OptionBinder& binder) {
    binder.Bind("drop_rate", drop_rate, "probability that a node's features are zeroed", 0, 0.999);
  }
};

class DropNodeTransform : public Transform {
 public:
  explicit DropNodeTransform(const Settings& settings)
      : config_(ReadConfig<DropNodeConfig>(settings)) {}

  Batch Apply(Batch batch, const DeviceRng& rng) const override {
    batch.features = std::make_shared<MaskedFeatures>(batch, MaskedFeatures::Axis::kRows,
                                                      config_.drop_rate, rng.Child("thinning"));
    return batch;
  }

 private:
  DropNodeConfig config_;
};

}  // namespace

MethodSpec DropNode() {
  return {
      .description = {.name = "dropnode",
                      .summary = "Zeroes random nodes' features in each step (Feng et al., 2020)",
                      .options = DescribeOptions<DropNodeConfig>(),
                      .cost = 1.2,
                      .tuning = {{"drop_rate", {0.05, 0.1, 0.2, 0.3, 0.5, 0.7}}}},
      .transforms = {{CreateTransform<DropNodeTransform>}},
      .neutral = {{"drop_rate", 0.0}},
      .batch_kinds = kAllBatchKinds,
      .supports_multi_label = true,
      .needs_layer_hooks = false};
}

}  // namespace augbench
