#ifndef GNN_LOADER_INFERENCE_H_
#define GNN_LOADER_INFERENCE_H_

#include <cstdint>
#include <optional>
#include <span>

#include "gnn/loader/data_loader.h"

namespace augbench {

// Returns the blocks that `model` needs to compute `nodes` on `graph`.
BlockList BuildModelBlocks(const Model& model, const DeviceGraph& graph,
                           std::span<const int32_t> nodes);

// Returns the class logits for the rows of the last block, without dropout or gradient.
at::Tensor InferLogits(const Model& model, const Batch& batch, const BlockList& blocks,
                       int64_t class_count);

// Evaluates a model that trains on sampled nodes. If the full graph is on the device, it reads
// every neighbor there. Otherwise it runs layer-wise; see CreateLayerwiseEvaluator for `fanout`.
Evaluator CreateNodeEvaluator(const LoaderContext& context, std::span<const int32_t> nodes,
                              std::optional<int64_t> fanout);

}  // namespace augbench

#endif  // GNN_LOADER_INFERENCE_H_
