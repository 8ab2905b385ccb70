#include "gnn/loader/graphsaint_loader.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "gnn/base/option_binder.h"
#include "gnn/loader/inference.h"
#include "gnn/loader/node_features.h"
#include "gnn/loader/saint_sampler.h"

namespace augbench {

namespace {

constexpr int64_t kMaxDefaultBudget = 6000;

struct GraphSaintConfig {
  SaintOptions options = {
      .kind = SaintOptions::Kind::kWalk, .budget = 0, .walk_length = 2, .coverage = 50};

  void Bind(OptionBinder& binder) {
    binder.BindEnum("sampler", options.kind, "what is sampled to induce a subgraph",
                    {"walk", "edge", "node"});
    binder.Bind(
        "budget", options.budget,
        "nodes sampled for a subgraph, not counting a walk's root; 0 is an eighth of the nodes "
        "that it is sampled from, within 32 to 6,000",
        0, 1e7);
    binder.Bind("walk_length", options.walk_length, "steps of each walk", 1, 1000);
    binder.Bind("coverage", options.coverage, "how often the subgraphs hold each node, on average",
                0, 1000);
  }
};

SaintOptions ReadSaintOptions(const Settings& settings, int64_t node_count) {
  SaintOptions options = ReadConfig<GraphSaintConfig>(settings).options;
  if (options.budget == 0)
    options.budget = std::clamp<int64_t>(node_count / 8, 32, kMaxDefaultBudget);
  return options;
}

class GraphSaintLoader : public DataLoader {
 public:
  explicit GraphSaintLoader(const LoaderContext& context)
      : context_(context),
        source_(context.inputs(), context.training, context.is_inductive),
        options_(ReadSaintOptions(context.settings, source_.node_count())),
        sampler_(source_.graph(), options_, context.key),
        positions_(source_.node_count(), -1) {
    for (int32_t position = 0; position < std::ssize(context.training); ++position)
      positions_[source_.GetTrainingNode(position)] = position;
  }

  int64_t GetBatchCount() const override {
    return kernels::CeilDiv(source_.node_count(), options_.budget);
  }

  Batch LoadBatch(int64_t epoch, int64_t step) override {
    SaintSubgraph subgraph = SampleWithTrainingNode(epoch * GetBatchCount() + step);
    std::vector<int32_t> target_nodes;
    std::vector<int32_t> positions;
    std::vector<float> weights;
    for (int32_t node = 0; node < std::ssize(subgraph.nodes); ++node) {
      if (positions_[subgraph.nodes[node]] < 0) continue;
      target_nodes.push_back(node);
      positions.push_back(positions_[subgraph.nodes[node]]);
      weights.push_back(subgraph.loss_weights[node]);
    }
    // Rescale the weights from a sum that estimates the mean over all nodes to a mean that
    // estimates the mean over the training nodes.
    const float nodes_per_target =
        static_cast<float>(source_.node_count()) / static_cast<float>(context_.training.size());
    for (float& weight : weights) weight *= static_cast<float>(weights.size()) * nodes_per_target;

    const c10::Device device = context_.data.device;
    Batch batch(std::make_shared<DeviceGraph>(
                    std::move(subgraph.edges), device,
                    DeviceGraphOptions{.edge_weights = subgraph.edge_weights,
                                       .weights_average = true,
                                       .source_degrees = source_.GatherDegrees(subgraph.nodes)}),
                GatherFeatures(context_.inputs(), source_.GetDatasetNodes(subgraph.nodes), device),
                context_.data.feature_count());
    const int depth = context_.model.depth();
    batch.blocks = target_nodes.size() == subgraph.nodes.size()
                       ? batch.graph->GetFullBlocks(depth)
                       : batch.graph->BuildBlocks(target_nodes, depth);
    batch.targets = context_.target_builder.Build(positions, weights);
    return batch;
  }

  Evaluator CreateEvaluator(std::span<const int32_t> nodes) const override {
    return CreateNodeEvaluator(context_, nodes, std::nullopt);
  }

 private:
  // Returns the first subgraph from `index` on that contains a training node.
  SaintSubgraph SampleWithTrainingNode(int64_t index) {
    for (int64_t offset = 0; offset < sampler_.subgraph_count(); ++offset) {
      SaintSubgraph subgraph = sampler_.SampleSubgraph(index + offset);
      if (std::ranges::any_of(subgraph.nodes, [&](int32_t node) { return positions_[node] >= 0; }))
        return subgraph;
    }
    TORCH_CHECK(false,
                "no sampled subgraph contains a training node; increase `budget` or `coverage`");
  }

  LoaderContext context_;
  SamplingSource source_;
  SaintOptions options_;
  SaintSampler sampler_;
  std::vector<int32_t> positions_;  // per source node, its position among the training nodes or -1
};

StepSize EstimateStepSize(const Settings& settings, const DataSize& size) {
  const int64_t budget = ReadConfig<GraphSaintConfig>(settings).options.budget;
  const auto rows = static_cast<double>(budget > 0 ? budget : kMaxDefaultBudget);
  return {rows, rows, rows / size.nodes};
}

}  // namespace

const LoaderSpec& GraphSaintLoaderSpec() {
  static const Description kDescription = {.name = "graphsaint",
                                           .options = DescribeOptions<GraphSaintConfig>()};
  static const LoaderSpec kSpec = {.description = kDescription,
                                   .batch_kind = BatchKind::kSubgraph,
                                   .create = CreateLoader<GraphSaintLoader>,
                                   .estimate_step = EstimateStepSize,
                                   .smoke_settings = {{"coverage", 1}}};
  return kSpec;
}

}  // namespace augbench
