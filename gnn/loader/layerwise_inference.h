#ifndef GNN_LOADER_LAYERWISE_INFERENCE_H_
#define GNN_LOADER_LAYERWISE_INFERENCE_H_

#include <cstdint>
#include <optional>
#include <span>

#include "gnn/loader/data_loader.h"

namespace augbench {

// Evaluates a LayerwiseModel on the full graph, one layer and `chunk_rows` rows at a time. Only
// the messages into and out of one layer are held, and only for the nodes that `targets` depend
// on. With a `fanout`, each node reads a fixed sample of that many neighbors.
Evaluator CreateLayerwiseEvaluator(const DeviceData& data, const Model& model,
                                   std::span<const int32_t> targets, std::optional<int64_t> fanout,
                                   RandomKey key, int64_t chunk_rows = 2048);

}  // namespace augbench

#endif  // GNN_LOADER_LAYERWISE_INFERENCE_H_
