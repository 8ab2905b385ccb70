#include "augment/feature_mask.h"

#include <memory>

#include "augment/masked_features.h"
#include "gnn/train/method.h"

namespace augbench {

namespace {

struct FeatureMaskConfig {
  double mask_rate = 0.3;

  void Bind(OptionBinder& binder) {
    binder.Bind("mask_rate", mask_rate, "probability that a feature is zeroed", 0, 0.999);
  }
};

class FeatureMaskTransform : public Transform {
 public:
  explicit FeatureMaskTransform(const Settings& settings)
      : config_(ReadConfig<FeatureMaskConfig>(settings)) {}

  Batch Apply(Batch batch, const DeviceRng& rng) const override {
    batch.features = std::make_shared<MaskedFeatures>(batch, MaskedFeatures::Axis::kColumns,
                                                      config_.mask_rate, rng.Child("thinning"));
    return batch;
  }

 private:
  FeatureMaskConfig config_;
};

}  // namespace

MethodSpec FeatureMask() {
  return {
      .description = {.name = "feature_mask",
                      .summary = "Zeroes random feature columns in each step (Zhu et al., 2020)",
                      .options = DescribeOptions<FeatureMaskConfig>(),
                      .cost = 1.4,
                      .tuning = {{"mask_rate", {0.05, 0.1, 0.2, 0.3, 0.5, 0.7}}}},
      .transforms = {{CreateTransform<FeatureMaskTransform>}},
      .neutral = {{"mask_rate", 0.0}},
      .batch_kinds = kAllBatchKinds,
      .supports_multi_label = true,
      .needs_edges = false,
      .needs_layer_hooks = false};
}

}  // namespace augbench
