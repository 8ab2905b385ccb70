// Dense reference implementations of the layers of //gnn/models, following their papers.

#ifndef GNN_TESTING_REFERENCE_LAYERS_H_
#define GNN_TESTING_REFERENCE_LAYERS_H_

#include <ATen/core/Tensor.h>

#include <span>

#include "gnn/spec/spec.h"
#include "gnn/testing/tensors.h"

namespace augbench {

// F(center, a) for every node a, given one center per node and the neighbors' vectors `h`.
// `weights` are the layer's, in the order that it creates them.
struct ReferenceLayer {
  int64_t weight_count;
  at::Tensor (*apply)(const at::Tensor& adjacency, const at::Tensor& centers, const at::Tensor& h,
                      std::span<const at::Tensor> weights);
};

extern const ReferenceLayer kReferenceGcn;
extern const ReferenceLayer kReferenceGraphSage;
extern const ReferenceLayer kReferenceGat;

// All layers, with ReLU between them.
at::Tensor ComputeReferenceStack(const ReferenceLayer& layer, const at::Tensor& adjacency,
                                 at::Tensor h, const Tensors& weights);

using DenseForwardFunction = std::function<at::Tensor(
    const at::Tensor& adjacency, const at::Tensor& features, const Tensors& weights)>;

at::Tensor ComputeReferenceJkNet(const at::Tensor& adjacency, const at::Tensor& features,
                                 const Tensors& weights);

// Compares the model's logits and gradients with those of `reference` at several depths, on all
// nodes and on a receptive field, with and without dropped edges.
void ExpectModelMatches(const ModelSpec& model, const Settings& changes,
                        const DenseForwardFunction& reference, c10::Device device,
                        int64_t max_depth = 7);

}  // namespace augbench

#endif  // GNN_TESTING_REFERENCE_LAYERS_H_
