#ifndef GNN_NN_LINEAR_LAYER_H_
#define GNN_NN_LINEAR_LAYER_H_

#include <ATen/core/Tensor.h>

#include "gnn/nn/parameters.h"
#include "gnn/ops/activation.h"
#include "gnn/ops/linear.h"

namespace augbench {

// x W + b, with PyTorch's default initialization.
class LinearLayer {
 public:
  // A nonempty `initial_bias` overrides the initialization of b.
  LinearLayer(int64_t inputs, int64_t outputs, Parameters& parameters,
              std::span<const float> initial_bias = {})
      : weight_(parameters.AddFanIn(inputs, {inputs, outputs})),
        bias_(initial_bias.empty() ? parameters.AddFanIn(inputs, {outputs})
                                   : parameters.AddValues(initial_bias)) {}

  at::Tensor operator()(const at::Tensor& x, const Activation& activation = {}) const {
    return Activate(Linear(x, weight_), activation, bias_);
  }

 private:
  at::Tensor weight_;
  at::Tensor bias_;
};

}  // namespace augbench

#endif  // GNN_NN_LINEAR_LAYER_H_
