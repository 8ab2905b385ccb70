// The common parts of the three neighbor-sampling GraphSAGE models (Hamilton et al., 2017).

#ifndef GNN_MODELS_SAMPLED_SAGE_NETWORK_H_
#define GNN_MODELS_SAMPLED_SAGE_NETWORK_H_

#include <functional>
#include <memory>
#include <string>

#include "gnn/nn/model.h"
#include "gnn/spec/spec.h"

namespace augbench {

// A linear map that is applied before aggregation to sparse input, and after it, when there are
// fewer rows, to dense input.
class DeferredLinear {
 public:
  DeferredLinear(int64_t inputs, int64_t outputs, bool sparse_input, Parameters& parameters)
      : weight_(parameters.AddGlorot(inputs, outputs)), sparse_input_(sparse_input) {}

  at::Tensor ApplyIfSparse(const Features& input) const {
    return sparse_input_ ? input.Matmul(weight_) : input.GetDenseRows();
  }
  at::Tensor ApplyIfDense(const at::Tensor& rows) const;

 private:
  at::Tensor weight_;
  bool sparse_input_;
};

// Computes agg(h_u for u in N(v)) W_n, in the same two stages as a Layer.
class Aggregator {
 public:
  struct Shape {
    int64_t inputs;
    int64_t outputs;
    bool sparse_input;
  };

  virtual ~Aggregator() = default;
  virtual at::Tensor ProjectMessages(const Features& input) const = 0;
  // `mean` is 0 at self loops and dropped edges. A node without neighbors gets zeros.
  virtual at::Tensor CombineMessages(const SparseMatrix& mean,
                                     const at::Tensor& messages) const = 0;
};

using AggregatorFactory = std::function<std::unique_ptr<Aggregator>(Aggregator::Shape)>;

// Layers ReLU(h_v W_s || the aggregator's result), the last without ReLU; then L2 normalization and
// a linear classifier.
std::unique_ptr<Model> BuildSage(const ModelContext& context,
                                 const AggregatorFactory& make_aggregator);

template <class Kind>
std::unique_ptr<Model> BuildSageWith(const ModelContext& context) {
  return BuildSage(context, [&](Aggregator::Shape shape) {
    return std::make_unique<Kind>(shape, context.parameters);
  });
}

ModelSpec MakeSageSpec(std::string name, const std::string& aggregator,
                       decltype(ModelSpec::create) create, double cost);

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_SAGE_NETWORK_H_
