#include "augment/dropedge.h"

#include "gnn/train/method.h"

namespace augbench {

namespace {

struct DropEdgeConfig {
  double drop_rate = 0.3;

  void Bind(OptionBinder& binder) {
    binder.Bind("drop_rate", drop_rate, "fraction of directed edges dropped", 0, 1);
  }
};

class DropEdgeTransform : public Transform {
 public:
  explicit DropEdgeTransform(const Settings& settings)
      : config_(ReadConfig<DropEdgeConfig>(settings)) {}

  Batch Apply(Batch batch, const DeviceRng& rng) const override {
    const at::Tensor mask = batch.graph->SampleEdgeMask(config_.drop_rate, rng.Child("arcs"));
    batch.masked_graph = std::make_shared<MaskedGraph>(batch.masked_graph->DropEdges(mask));
    return batch;
  }

 private:
  DropEdgeConfig config_;
};

}  // namespace

MethodSpec DropEdge() {
  return {.description = {.name = "dropedge",
                          .summary = "Drops random edges in each step (Rong et al., 2020)",
                          .options = DescribeOptions<DropEdgeConfig>(),
                          .tuning = {{"drop_rate", {0.05, 0.1, 0.2, 0.3, 0.5, 0.7}}}},
          .transforms = {{CreateTransform<DropEdgeTransform>}},
          .neutral = {{"drop_rate", 0.0}},
          .batch_kinds = kAllBatchKinds,
          .supports_multi_label = true,
          .needs_layer_hooks = false,
          .masks_edges = true};
}

}  // namespace augbench
