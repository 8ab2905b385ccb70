#include "gnn/models/graph/dgcnn.h"

#include <ATen/ops/cat.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gnn/models/model_specs.h"
#include "gnn/nn/classifier.h"
#include "gnn/nn/gcn_layer.h"
#include "gnn/nn/graph_model.h"
#include "gnn/ops/maximum.h"
#include "gnn/ops/rows.h"
#include "gnn/ops/selection_matrices.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

namespace {

struct DgcnnConfig {
  double size_quantile = 0.6;

  void Bind(OptionBinder& binder) {
    binder.Bind("size_quantile", size_quantile,
                "sort pooling keeps this quantile of the graphs' sizes, and at least 10 nodes", 0,
                1);
  }
};

constexpr int64_t kRowChannels = 16;
constexpr int64_t kKernel = 5;
constexpr int64_t kWindowChannels = 32;
constexpr int64_t kClassifierWidth = 128;

// Returns k / 2 for the k nodes that sort pooling keeps. Max pooling would discard an odd last
// node.
int64_t CountKeptPairs(const ModelContext& context) {
  const std::span<const int32_t> starts = context.original_graph_starts();
  std::vector<int64_t> sizes;
  for (size_t graph = 1; graph < starts.size(); ++graph)
    sizes.push_back(starts[graph] - starts[graph - 1]);
  std::ranges::sort(sizes);
  const double rank = std::ceil(ReadConfig<DgcnnConfig>(context.settings).size_quantile *
                                static_cast<double>(sizes.size()));
  return std::max(kKernel, sizes[std::max(static_cast<int64_t>(rank), int64_t{1}) - 1] / 2);
}

// Each graph's `count` nodes with the highest keys, in descending order, padded with -1.
std::vector<int32_t> SelectTopNodes(const GraphBatchIndex& graphs, const std::vector<float>& keys,
                                    int64_t count) {
  std::vector<int32_t> top;
  for (int64_t graph = 0; graph < graphs.count(); ++graph) {
    std::vector<int32_t> nodes(graphs.starts[graph + 1] - graphs.starts[graph]);
    std::iota(nodes.begin(), nodes.end(), graphs.starts[graph]);
    std::ranges::stable_sort(nodes, std::greater(), [&](int32_t node) { return keys[node]; });
    nodes.resize(count, -1);
    top.insert(top.end(), nodes.begin(), nodes.end());
  }
  return top;
}

class DgcnnModel : public GraphModel {
 public:
  explicit DgcnnModel(const ModelContext& context)
      : GraphModel(context.config.layers, context.classes),
        pairs_(CountKeptPairs(context)),
        row_map_((depth() - 1) * context.config.hidden + 1, kRowChannels, context.parameters),
        convolution_(kKernel * kRowChannels, kWindowChannels, context.parameters),
        classifier_(window_count() * kWindowChannels, kClassifierWidth, context.classes,
                    context.config.dropout, context.parameters) {
    int64_t inputs = context.features;
    for (int layer = 0; layer < depth(); ++layer) {
      const int64_t outputs = layer + 1 == depth() ? 1 : context.config.hidden;
      const at::Tensor weight =
          context.parameters.AddGlorot(std::exchange(inputs, outputs), outputs);
      layers_.emplace_back(Normalization::kSum, weight, context.parameters.AddZeros(outputs));
    }
  }

 private:
  int64_t window_count() const { return pairs_ - kKernel + 1; }

  Readouts ComputeReadouts(const Features& input, const ForwardContext& forward_context,
                           const GraphBatchIndex& graphs) const override {
    const at::Tensor inverse_degrees =
        forward_context.GetLayerGraph(0).masked_graph.GetDegrees().reciprocal();
    std::vector<at::Tensor> states;
    for (int layer = 0; layer < depth(); ++layer) {
      const at::Tensor sum =
          layer == 0
              ? forward_context.Convolve(layers_[0], 0, input, {})
              : forward_context.Convolve(layers_[layer], layer, HiddenFeatures(states.back()), {});
      states.push_back(Activate(ScaleRows(sum, inverse_degrees), {Nonlinearity::kTanh}));
    }
    const at::Tensor all = at::cat(states, 1);
    const std::vector<int32_t> top = SelectTopNodes(graphs, CopyToHost(states.back()), 2 * pairs_);
    return {Aggregate(MakeRowSelection(top, all), all).view({graphs.count(), -1})};
  }

  at::Tensor ComputeLogits(const Readouts& readouts, const DeviceRng& rng) const override {
    const int64_t graphs = readouts[0].size(0);
    const at::Tensor rows =
        row_map_(readouts[0].view({graphs * 2 * pairs_, -1}), {Nonlinearity::kRelu});
    const at::Tensor pooled =
        AggregateMaximum(MakeEqualSegmentSums(graphs * pairs_, 2, rows.device()), rows);

    std::vector<int32_t> window_rows;
    for (int64_t window = 0; window < graphs * window_count(); ++window) {
      for (int64_t step = 0; step < kKernel; ++step)
        window_rows.push_back(static_cast<int32_t>(window / window_count() * pairs_ +
                                                   window % window_count() + step));
    }
    const at::Tensor spans = Aggregate(MakeRowSelection(window_rows, pooled), pooled)
                                 .view({graphs * window_count(), -1});
    return classifier_(convolution_(spans, {Nonlinearity::kRelu}).view({graphs, -1}), rng);
  }

  int64_t pairs_;
  LinearLayer row_map_;
  LinearLayer convolution_;
  Classifier classifier_;
  std::vector<GcnLayer> layers_;
};

}  // namespace

ModelSpec Dgcnn() {
  ModelSpec spec = MakeGraphModelSpec(
      {.name = "dgcnn",
       .summary = "Deep graph convolutional network with sort pooling (Zhang et al., 2018)",
       .create = CreateModel<DgcnnModel>,
       .model = {.layers = 4, .hidden = 32},
       .train = {.epochs = 1000, .lr = 1e-4, .patience = 500},
       .options = DescribeOptions<DgcnnConfig>(),
       .cost = 3},
      /*batch_size=*/50);
  for (const char* dataset : {"collab", "imdb_m"})
    spec.description.by_dataset[dataset]["size_quantile"] = 0.9;
  return spec;
}

}  // namespace augbench
