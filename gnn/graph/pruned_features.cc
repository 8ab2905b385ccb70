#include "gnn/graph/pruned_features.h"

#include <c10/core/GradMode.h>

#include <algorithm>

namespace augbench {

namespace {

// Above this fraction of the nodes, a second copy of the features saves too little.
constexpr double kMaxNodeFraction = 0.8;
// One block for training and one for validation. Any others are a method's, and may never repeat.
constexpr size_t kMaxReaders = 2;

class PrunedInputFeatures : public InputFeatures {
 public:
  PrunedInputFeatures(std::unique_ptr<const FeatureStorage> storage,
                      std::unique_ptr<const Features> centers)
      : InputFeatures(*storage), storage_(std::move(storage)), centers_(std::move(centers)) {}

  const Features& RestrictToDstNodes() const override {
    return centers_ == nullptr ? *this : *centers_;
  }

 private:
  std::unique_ptr<const FeatureStorage> storage_;
  std::unique_ptr<const Features> centers_;
};

}  // namespace

at::Tensor PrunedFeatures::Matmul(const at::Tensor& weight) const {
  // The full product serves every reader, so a pruned one would now be extra work.
  needs_full_product_ = true;
  return full_.Matmul(weight);
}

const Features& PrunedFeatures::RestrictToSrcNodes(const MessageBlock& block) const {
  if (needs_full_product_) return full_;
  const Reader reader(block.layout, c10::GradMode::is_enabled());
  if (std::ranges::find(readers_, reader) == readers_.end()) {
    needs_full_product_ = pruned_ != nullptr || readers_.size() == kMaxReaders;
    readers_.push_back(reader);
    return full_;
  }
  if (pruned_ == nullptr) pruned_ = BuildPrunedFeatures(/*centers_only=*/false);
  needs_full_product_ = pruned_ == nullptr;
  return needs_full_product_ ? full_ : *pruned_;
}

std::unique_ptr<const Features> PrunedFeatures::BuildPrunedFeatures(bool centers_only) const {
  std::vector<bool> read(storage_.rows());
  std::vector<bool> trained(storage_.rows());
  for (const auto& [block, with_gradient] : readers_) {
    for (int32_t row = 0; row < block->edges.height(); ++row) {
      const std::span<const int32_t> columns = block->edges.row(row);
      for (const int32_t column : centers_only ? columns.first(1) : columns) {
        read[block->column_nodes[column]] = true;
        if (with_gradient) trained[block->column_nodes[column]] = true;
      }
    }
  }
  // A count of 0 means that the training reader has not been seen yet.
  const auto count = static_cast<double>(std::ranges::count(trained, true));
  if (count == 0 || count > kMaxNodeFraction * static_cast<double>(trained.size())) return nullptr;
  std::unique_ptr<const FeatureStorage> storage = storage_.CreatePruned(read, trained);
  if (storage == nullptr) return nullptr;
  return std::make_unique<PrunedInputFeatures>(
      std::move(storage), centers_only ? nullptr : BuildPrunedFeatures(/*centers_only=*/true));
}

}  // namespace augbench
