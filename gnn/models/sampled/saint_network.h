// The common parts of the three GraphSAINT models (Zeng et al., 2020).

#ifndef GNN_MODELS_SAMPLED_SAINT_NETWORK_H_
#define GNN_MODELS_SAMPLED_SAINT_NETWORK_H_

#include <functional>
#include <memory>
#include <string>

#include "gnn/nn/layerwise_model.h"
#include "gnn/spec/spec.h"

namespace augbench {

// Standardizes each of a row's `groups` equal parts, with a learned scale and shift per channel.
class LayerNorm {
 public:
  LayerNorm(int64_t width, int64_t groups, Parameters& parameters)
      : groups_(groups), scale_(parameters.AddOnes(width)), shift_(parameters.AddZeros(width)) {}

  at::Tensor operator()(const at::Tensor& x) const;

 private:
  int64_t groups_;
  at::Tensor scale_;
  at::Tensor shift_;
};

// The weights of T(z) = LayerNorm(ReLU(z W + b)).
struct DenseBlock {
  DenseBlock(int64_t inputs, int64_t outputs, int64_t groups, Parameters& parameters)
      : weight(parameters.AddGlorot(inputs, outputs)),
        bias(parameters.AddZeros(outputs)),
        norm(outputs, groups, parameters) {}

  // ReLU(x + b).
  at::Tensor ApplyBiasRelu(const at::Tensor& x) const;

  at::Tensor weight;
  at::Tensor bias;
  LayerNorm norm;
};

// Takes the number of inputs. The layer's output is twice as wide as `hidden`.
using SaintLayerFactory = std::function<std::unique_ptr<LayerwiseConv>(int64_t inputs)>;

// Builds the layers, one DenseBlock, L2 normalization, dropout and a linear classifier.
std::unique_ptr<Model> BuildSaint(const ModelContext& context, bool jumping_knowledge,
                                  const SaintLayerFactory& make_layer);

// BuildSaint with layers T(h_v) || T(the mean of h_u over N(v)).
std::unique_ptr<Model> BuildMeanSaint(const ModelContext& context, bool jumping_knowledge);

// The spec has the authors' random-walk settings for their datasets.
ModelSpec MakeSaintSpec(std::string name, const std::string& model,
                        decltype(ModelSpec::create) create);

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_SAINT_NETWORK_H_
