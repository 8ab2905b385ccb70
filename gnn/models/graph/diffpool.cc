#include "gnn/models/graph/diffpool.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/ones.h>

#include <algorithm>
#include <cmath>

#include "gnn/models/graph/concatenating_block.h"
#include "gnn/models/model_specs.h"
#include "gnn/nn/classifier.h"
#include "gnn/nn/graph_model.h"
#include "gnn/nn/sage_layer.h"
#include "gnn/ops/losses.h"
#include "gnn/ops/maximum.h"
#include "gnn/ops/segment_matmul.h"
#include "gnn/ops/selection_matrices.h"

namespace augbench {

namespace {

struct DiffPoolConfig {
  int64_t levels = 2;
  double pool_ratio = 0.25;

  void Bind(OptionBinder& binder) {
    binder.Bind("levels", levels, "rounds of pooling", 1, 8);
    binder.Bind("pool_ratio", pool_ratio, "clusters per node of the largest graph, at each level",
                1e-6, 1);
  }
};

int32_t GetMaxSegmentSize(std::span<const int32_t> starts) {
  int32_t largest = 0;
  for (size_t i = 1; i < starts.size(); ++i) largest = std::max(largest, starts[i] - starts[i - 1]);
  return largest;
}

// The batch at one pooling level: the original sparse graphs, or dense graphs of clusters.
class LevelGraph {
 public:
  LevelGraph(const ForwardContext& forward_context, const GraphBatchIndex& graphs)
      : forward_context_(&forward_context), starts_(graphs.starts) {}

  // S' A S, given the assignments S and A S.
  LevelGraph PoolGraph(const at::Tensor& assignments, const at::Tensor& propagated) const {
    LevelGraph pooled = *this;
    for (size_t i = 0; i < starts_.size(); ++i)
      pooled.starts_[i] = static_cast<int32_t>(i * assignments.size(1));
    pooled.transposed_ = MatmulBySegment(propagated, assignments, starts_);
    pooled.inverse_degrees_ =
        pooled.MultiplyAdjacency(at::ones({pooled.starts_.back(), 1}, propagated.options()))
            .clamp_min(1)
            .reciprocal();
    return pooled;
  }

  const std::vector<int32_t>& starts() const { return starts_; }

  // A x.
  at::Tensor MultiplyAdjacency(const at::Tensor& x) const {
    return transposed_.defined() ? MatmulBySegment(transposed_, x, starts_)
                                 : Aggregate(GetSparseAdjacency(), x);
  }

  at::Tensor operator()(const SageLayer& layer, const Features& input,
                        Nonlinearity nonlinearity) const {
    if (!transposed_.defined())
      return forward_context_->Convolve(layer, 0, input, {.nonlinearity = nonlinearity});
    const Projections projections = layer.ProjectFeatures(input);
    return Activate(projections[1].addcmul(MultiplyAdjacency(projections[0]), inverse_degrees_),
                    {nonlinearity}, layer.bias());
  }

  // |A - S S'| over the entries of the padded batch, by |A|^2 - 2 tr(S' A S) + |S' S|^2.
  at::Tensor ComputeLinkLoss(const at::Tensor& assignments, const at::Tensor& propagated) const {
    const auto dot = [](const at::Tensor& a, const at::Tensor& b) {
      return a.flatten().dot(b.flatten());
    };
    const at::Tensor& edges = transposed_.defined() ? transposed_ : GetSparseAdjacency().values();
    const at::Tensor overlaps = MatmulBySegment(assignments, assignments, starts_);
    const at::Tensor square =
        dot(edges, edges).sub(dot(assignments, propagated), 2).add(dot(overlaps, overlaps));
    const double largest = GetMaxSegmentSize(starts_);
    return square.clamp_min(1e-12).sqrt().div(static_cast<double>(starts_.size() - 1) * largest *
                                              largest);
  }

 private:
  const SparseMatrix& GetSparseAdjacency() const {
    const LayerGraph layer_graph = forward_context_->GetLayerGraph(0);
    return layer_graph.masked_graph.GetNormalizedAdjacency(layer_graph.block,
                                                           Normalization::kNeighborSum);
  }

  const ForwardContext* forward_context_;
  std::vector<int32_t> starts_;
  at::Tensor transposed_;  // each dense graph's A', stacked vertically
  at::Tensor inverse_degrees_;
};

using ConvBlock = ConcatenatingBlock<SageLayer>;

ConvBlock MakeConvBlock(const ModelContext& context, int64_t inputs, int64_t last_outputs) {
  return {context, inputs, last_outputs,
          [&](int64_t from, int64_t to) { return SageLayer(from, to, context.parameters); }};
}

struct Level {
  Level(const ModelContext& context, int64_t inputs, int64_t clusters)
      : embed(MakeConvBlock(context, inputs, 2 * context.config.hidden)),
        assign(MakeConvBlock(context, inputs, clusters)),
        scores(assign.outputs(), clusters, context.parameters) {}

  ConvBlock embed;
  ConvBlock assign;
  LinearLayer scores;
};

std::vector<Level> MakeLevels(const ModelContext& context) {
  const auto config = ReadConfig<DiffPoolConfig>(context.settings);
  std::vector<Level> levels;
  double clusters = GetMaxSegmentSize(context.original_graph_starts());
  for (int64_t level = 0; level < config.levels; ++level) {
    clusters = std::ceil(config.pool_ratio * clusters);
    levels.emplace_back(context, level == 0 ? context.features : levels[0].embed.outputs(),
                        static_cast<int64_t>(clusters));
  }
  return levels;
}

class DiffPoolModel : public GraphModel {
 public:
  explicit DiffPoolModel(const ModelContext& context)
      : GraphModel(1, context.classes),
        levels_(MakeLevels(context)),
        last_(MakeConvBlock(context, levels_[0].embed.outputs(), 2 * context.config.hidden)),
        classifier_((std::ssize(levels_) + 1) * last_.outputs(), 50, context.classes,
                    context.config.dropout, context.parameters) {}

 private:
  Readouts ComputeReadouts(const Features& input, const ForwardContext& forward_context,
                           const GraphBatchIndex& graphs) const override {
    LevelGraph level_graph(forward_context, graphs);
    std::vector<at::Tensor> maxima;
    const auto read_out = [&](const at::Tensor& x) {
      maxima.push_back(AggregateMaximum(MakeSegmentSums(level_graph.starts(), x.device()), x));
    };
    at::Tensor state;
    for (const Level& level : levels_) {
      const HiddenFeatures pooled(state);
      const Features& features = state.defined() ? pooled : input;
      const at::Tensor scores = level.scores(level.assign(features, forward_context, level_graph));
      const at::Tensor assignments = scores.softmax(1);
      const at::Tensor propagated = level_graph.MultiplyAdjacency(assignments);
      if (forward_context.training())
        forward_context.AddPenalty(
            level_graph.ComputeLinkLoss(assignments, propagated).add(ComputeEntropy(scores)));
      state = MatmulBySegment(assignments, level.embed(features, forward_context, level_graph),
                              level_graph.starts());
      level_graph = level_graph.PoolGraph(assignments, propagated);
      read_out(state);
    }
    read_out(last_(HiddenFeatures(state), forward_context, level_graph));
    return {at::cat(maxima, 1)};
  }

  at::Tensor ComputeLogits(const Readouts& readouts, const DeviceRng& rng) const override {
    return classifier_(readouts[0], rng);
  }

  std::vector<Level> levels_;
  ConvBlock last_;
  Classifier classifier_;
};

ResourceEstimate EstimateResources(const Settings& settings, const DataSize& size,
                                   const StepSize& step) {
  // Assignments for each node, and a dense graph of clusters for each graph. Fitted on D&D.
  const double clusters = ReadConfig<DiffPoolConfig>(settings).pool_ratio * size.largest_graph;
  const double batch_size = step.fraction * size.graphs;
  return {.extra_floats = 10 * clusters * (step.row_count + size.largest_graph) +
                          8 * batch_size * clusters * clusters,
          .extra_row_operations = clusters * clusters * (2 + 600 * size.graphs / size.nodes)};
}

}  // namespace

ModelSpec DiffPool() {
  ModelSpec spec = MakeGraphModelSpec({.name = "diffpool",
                                       .summary = "Differentiable pooling (Ying et al., 2018)",
                                       .create = CreateModel<DiffPoolModel>,
                                       .model = {.layers = 3, .dropout = 0},
                                       .train = {.epochs = 3000, .lr = 1e-3, .patience = 500},
                                       .mini_batch = {.clip_norm = 2},
                                       .options = DescribeOptions<DiffPoolConfig>(),
                                       .cost = 40},
                                      /*batch_size=*/8);
  spec.estimate_resources = EstimateResources;
  return spec;
}

}  // namespace augbench
