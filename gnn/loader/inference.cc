#include "gnn/loader/inference.h"

#include <ATen/core/grad_mode.h>

#include <memory>

#include "gnn/loader/layerwise_inference.h"

namespace augbench {

BlockList BuildModelBlocks(const Model& model, const DeviceGraph& graph,
                           std::span<const int32_t> nodes) {
  if (!model.needs_all_nodes()) return graph.BuildBlocks(nodes, model.depth());
  BlockList blocks = graph.GetFullBlocks(model.depth());
  blocks.back() = graph.BuildBlocks(nodes, 1).front();
  return blocks;
}

at::Tensor InferLogits(const Model& model, const Batch& batch, const BlockList& blocks,
                       int64_t class_count) {
  const at::NoGradGuard no_grad;
  const at::Tensor logits =
      model.Forward(*batch.features, ForwardContext(blocks, *batch.masked_graph));
  return logits.size(1) == class_count ? logits : logits.narrow(1, 0, class_count).contiguous();
}

Evaluator CreateNodeEvaluator(const LoaderContext& context, std::span<const int32_t> nodes,
                              std::optional<int64_t> fanout) {
  const DeviceData& data = context.data;
  if (data.graph == nullptr)
    return CreateLayerwiseEvaluator(data, context.model, nodes, fanout, context.key);
  Batch batch(data.graph, std::make_shared<InputFeatures>(*data.features), data.feature_count());
  batch.blocks = BuildModelBlocks(context.model, *data.graph, nodes);
  return [batch, &model = context.model, class_count = data.class_count] {
    return InferLogits(model, batch, batch.blocks, class_count);
  };
}

}  // namespace augbench
