#ifndef GNN_NN_CLASSIFIER_H_
#define GNN_NN_CLASSIFIER_H_

#include "gnn/nn/linear_layer.h"
#include "gnn/ops/activation.h"

namespace augbench {

// Linear, ReLU, dropout, linear: the classifier of most graph-level models.
class Classifier {
 public:
  Classifier(int64_t inputs, int64_t hidden, int64_t outputs, double dropout,
             Parameters& parameters)
      : first_(inputs, hidden, parameters),
        second_(hidden, outputs, parameters),
        dropout_(dropout) {}

  at::Tensor operator()(const at::Tensor& x, const DeviceRng& rng) const {
    return second_(first_(x, {Nonlinearity::kRelu, dropout_, rng}));
  }

 private:
  LinearLayer first_;
  LinearLayer second_;
  double dropout_;
};

}  // namespace augbench

#endif  // GNN_NN_CLASSIFIER_H_
