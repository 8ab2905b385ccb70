#include "gnn/models/sampled/graphsage_pool.h"

#include "gnn/models/sampled/sage_network.h"
#include "gnn/ops/linear.h"
#include "gnn/ops/maximum.h"

namespace augbench {

namespace {

class MaxPoolAggregator : public Aggregator {
 public:
  MaxPoolAggregator(Shape shape, Parameters& parameters)
      : first_(parameters.AddGlorot(shape.inputs, 4 * shape.outputs)),
        bias_(parameters.AddZeros(4 * shape.outputs)),
        second_(parameters.AddGlorot(4 * shape.outputs, shape.outputs)) {}

  at::Tensor ProjectMessages(const Features& input) const override { return input.Matmul(first_); }

  // The bias and ReLU are monotonic, and so are applied after the maximum, on fewer rows.
  at::Tensor CombineMessages(const SparseMatrix& mean, const at::Tensor& messages) const override {
    const at::Tensor has_neighbors =
        AggregateMaximum(mean, messages.new_ones({messages.size(0), 1}));
    const at::Tensor pooled = AggregateMaximum(mean, messages).addcmul(has_neighbors, bias_);
    return Linear(Activate(pooled, {Nonlinearity::kRelu}), second_);
  }

 private:
  at::Tensor first_;
  at::Tensor bias_;
  at::Tensor second_;
};

}  // namespace

ModelSpec GraphSagePool() {
  ModelSpec spec =
      MakeSageSpec("graphsage_pool", "max pooling of", BuildSageWith<MaxPoolAggregator>, 8);
  spec.estimate_resources = [](const Settings&, const DataSize&, const StepSize&) {
    return ResourceEstimate{.message_width_factor = 2};
  };
  return spec;
}

}  // namespace augbench
