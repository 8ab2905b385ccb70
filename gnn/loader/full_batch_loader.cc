#include "gnn/loader/full_batch_loader.h"

#include <memory>

#include "gnn/graph/pruned_features.h"
#include "gnn/loader/inference.h"

namespace augbench {

namespace {

class FullBatchLoader : public DataLoader {
 public:
  explicit FullBatchLoader(const LoaderContext& context)
      : model_(context.model),
        class_count_(context.data.class_count),
        batch_(context.data.graph, std::make_shared<PrunedFeatures>(*context.data.features),
               context.data.feature_count()) {
    batch_.blocks = BuildModelBlocks(model_, *batch_.graph, context.training);
    batch_.targets = context.target_builder.BuildAll();
  }

  int64_t GetBatchCount() const override { return 1; }
  Batch LoadBatch(int64_t /*epoch*/, int64_t /*step*/) override { return batch_; }
  const Batch* full_batch() const override { return &batch_; }

  // Shares the batch's features, so that one product serves validation and the next step.
  Evaluator CreateEvaluator(std::span<const int32_t> nodes) const override {
    return [this, blocks = BuildModelBlocks(model_, *batch_.graph, nodes)] {
      return InferLogits(model_, batch_, blocks, class_count_);
    };
  }

 private:
  const Model& model_;
  int64_t class_count_;
  Batch batch_;
};

}  // namespace

const LoaderSpec& FullBatchLoaderSpec() {
  static const LoaderSpec kSpec = {.description = {.name = "full"},
                                   .create = CreateLoader<FullBatchLoader>};
  return kSpec;
}

}  // namespace augbench
