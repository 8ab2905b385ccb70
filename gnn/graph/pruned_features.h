#ifndef GNN_GRAPH_PRUNED_FEATURES_H_
#define GNN_GRAPH_PRUNED_FEATURES_H_

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "gnn/graph/features.h"

namespace augbench {

// Input features that track which rows a run reads. With few labels, training and validation depend
// on only part of the graph. Once their blocks repeat, products skip all other rows, until a
// different reader accesses the features.
class PrunedFeatures : public Features {
 public:
  explicit PrunedFeatures(const FeatureStorage& storage) : storage_(storage), full_(storage) {}

  at::Tensor Matmul(const at::Tensor& weight) const override;
  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override {
    return full_.MatmulWithDropout(weight, rate, rng);
  }
  const Features& RestrictToSrcNodes(const MessageBlock& block) const override;

 private:
  // A block, and whether gradients flow through it.
  using Reader = std::pair<std::shared_ptr<const BlockLayout>, bool>;

  // Returns the features restricted to the source nodes of `readers_`, or if `centers_only` to
  // their destination nodes. Null if that would save little.
  std::unique_ptr<const Features> BuildPrunedFeatures(bool centers_only) const;

  const FeatureStorage& storage_;
  InputFeatures full_;
  mutable std::vector<Reader> readers_;
  mutable std::unique_ptr<const Features> pruned_;  // set once a reader repeats
  mutable bool needs_full_product_ = false;
};

}  // namespace augbench

#endif  // GNN_GRAPH_PRUNED_FEATURES_H_
