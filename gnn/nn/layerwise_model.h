#ifndef GNN_NN_LAYERWISE_MODEL_H_
#define GNN_NN_LAYERWISE_MODEL_H_

#include <memory>
#include <vector>

#include "gnn/nn/model.h"

namespace augbench {

// A layer that projects messages and self features separately, so that inference needs to store
// only the messages for the whole graph.
class LayerwiseConv : public Layer {
 public:
  // Both are linear. Messages are read through edges other than self loops, and the self projection
  // only through self loops.
  virtual at::Tensor ProjectMessages(const Features& input) const = 0;
  virtual at::Tensor ProjectSelf(const Features& input) const = 0;

  // Applies any further transformation to each message before aggregation.
  virtual Projections EncodeMessages(const at::Tensor& messages) const { return {messages}; }

  // `self_rows` has a row per row of the block, and `encoded` a row per column.
  virtual at::Tensor CombineMessages(const Projections& encoded, const at::Tensor& self_rows,
                                     const SparseMatrix& mean) const = 0;

  Projections ProjectFeatures(const Features& input) const final {
    return {ProjectMessages(input), ProjectSelf(input)};
  }

  at::Tensor PropagateMessages(const Projections& projections, const LayerGraph& layer_graph,
                               const Activation& activation) const final {
    const SparseMatrix& mean =
        layer_graph.masked_graph.GetNormalizedAdjacency(layer_graph.block, Normalization::kMean);
    return Activate(CombineMessages(EncodeMessages(projections[0]),
                                    layer_graph.block.GatherDstRows(projections[1]), mean),
                    activation);
  }
};

// A stack of LayerwiseConv layers and a row-wise classifier.
class LayerwiseModel : public Model {
 public:
  // With `jumping_knowledge` the classifier reads the concatenated outputs of all layers, and
  // otherwise only the last layer's.
  LayerwiseModel(const ModelContext& context, bool jumping_knowledge)
      : Model(context.config.layers, context.classes), jumping_knowledge_(jumping_knowledge) {}

  bool jumping_knowledge() const { return jumping_knowledge_; }
  const LayerwiseConv& layer(int depth) const { return *layers_[depth]; }
  LayerOptions layer_options(int depth) const { return layer_options_[depth]; }

  virtual at::Tensor ComputeLogits(const at::Tensor& state, const DeviceRng& rng) const = 0;

  at::Tensor Forward(const Features& input, const ForwardContext& forward_context) const final;

 protected:
  // Call once per layer.
  void AddLayer(std::unique_ptr<LayerwiseConv> layer, Nonlinearity nonlinearity,
                const ModelConfig& config);

 private:
  bool jumping_knowledge_;
  std::vector<std::unique_ptr<LayerwiseConv>> layers_;
  std::vector<LayerOptions> layer_options_;
};

}  // namespace augbench

#endif  // GNN_NN_LAYERWISE_MODEL_H_
