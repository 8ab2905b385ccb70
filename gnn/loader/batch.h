#ifndef GNN_LOADER_BATCH_H_
#define GNN_LOADER_BATCH_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "gnn/graph/features.h"
#include "gnn/graph/masked_graph.h"
#include "gnn/loader/targets.h"

namespace augbench {

// The data of one training step, with nodes numbered from 0. Copies are shallow, so a transform
// replaces a field in a copy. It holds only the labels of its training examples.
struct Batch {
  Batch(std::shared_ptr<const DeviceGraph> device_graph,
        std::shared_ptr<const Features> node_features, int64_t feature_count)
      : graph(std::move(device_graph)),
        masked_graph(std::make_shared<MaskedGraph>(*graph)),
        features(std::move(node_features)),
        feature_count(feature_count) {}

  // The nodes that `targets` has rows for, as int32.
  const at::Tensor& target_nodes() const { return blocks.back()->row_nodes; }
  // Blocks that compute every node, where `blocks` computes only the target nodes.
  BlockList GetFullBlocks() const { return graph->GetFullBlocks(static_cast<int>(blocks.size())); }

  std::shared_ptr<const DeviceGraph> graph;
  std::shared_ptr<const MaskedGraph> masked_graph;  // `graph` with the transforms' edge masks
  std::shared_ptr<const Features> features;
  int64_t feature_count;
  BlockList blocks;
  Targets targets;  // a row per target node, or per graph of a batch of graphs
};

}  // namespace augbench

#endif  // GNN_LOADER_BATCH_H_
