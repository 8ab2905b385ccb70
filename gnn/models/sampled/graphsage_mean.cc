#include "gnn/models/sampled/graphsage_mean.h"

#include "gnn/models/sampled/sage_network.h"
#include "gnn/ops/aggregate.h"

namespace augbench {

namespace {

class MeanAggregator : public Aggregator {
 public:
  MeanAggregator(Shape shape, Parameters& parameters)
      : map_(shape.inputs, shape.outputs, shape.sparse_input, parameters) {}

  at::Tensor ProjectMessages(const Features& input) const override {
    return map_.ApplyIfSparse(input);
  }

  at::Tensor CombineMessages(const SparseMatrix& mean, const at::Tensor& messages) const override {
    return map_.ApplyIfDense(Aggregate(mean, messages));
  }

 private:
  DeferredLinear map_;
};

}  // namespace

ModelSpec GraphSageMean() {
  return MakeSageSpec("graphsage_mean", "the mean of", BuildSageWith<MeanAggregator>, 1);
}

}  // namespace augbench
