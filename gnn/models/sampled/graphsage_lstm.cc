#include "gnn/models/sampled/graphsage_lstm.h"

#include <ATen/ops/cat.h>

#include <algorithm>
#include <numeric>

#include "gnn/models/sampled/sage_network.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/linear.h"
#include "gnn/ops/selection_matrices.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

namespace {

// Each row's neighbors as a packed sequence: time-major with the longest rows first, so that the
// rows active at a step are a prefix.
struct Sequences {
  explicit Sequences(const SparseMatrix& matrix) {
    const Csr& edges = matrix.pattern().host();
    const std::vector<float> values = CopyToHost(matrix.values());
    Csr kept;
    for (int32_t row = 0; row < edges.height(); ++row) {
      for (int64_t entry = edges.offsets[row]; entry < edges.offsets[row + 1]; ++entry) {
        if (values[entry] != 0) kept.columns.push_back(edges.columns[entry]);
      }
      kept.EndRow();
    }
    const auto length = [&](int32_t row) { return kept.row(row).size(); };
    std::vector<int32_t> order(edges.height());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), length);

    sorted_indices.resize(order.size(), -1);
    for (size_t step = 0; step < length(order[0]); ++step) {
      int32_t sorted_index = 0;
      for (; sorted_index < edges.height() && step < length(order[sorted_index]); ++sorted_index) {
        sources.push_back(kept.row(order[sorted_index])[step]);
        sorted_indices[order[sorted_index]] = sorted_index;
      }
      active_counts.push_back(sorted_index);
    }
  }

  std::vector<int32_t> sources;
  std::vector<int64_t> active_counts;   // per step
  std::vector<int32_t> sorted_indices;  // per row, its rank by length; -1 without neighbors
};

class LstmAggregator : public Aggregator {
 public:
  LstmAggregator(Shape shape, Parameters& parameters)
      : input_(parameters.AddGlorot(shape.inputs, 4 * shape.outputs)),
        recurrent_(parameters.AddGlorot(shape.outputs, 4 * shape.outputs)),
        bias_(parameters.AddZeros(4 * shape.outputs)),
        output_(parameters.AddGlorot(shape.outputs, shape.outputs)) {}

  at::Tensor ProjectMessages(const Features& input) const override { return input.Matmul(input_); }

  at::Tensor CombineMessages(const SparseMatrix& mean, const at::Tensor& messages) const override {
    const Sequences sequences(mean);
    if (sequences.sources.empty())
      return messages.new_zeros({mean.pattern().view().height, output_.size(1)});
    const std::vector<at::Tensor> steps =
        Aggregate(MakeRowSelection(sequences.sources, messages), messages, {.bias = bias_})
            .split_with_sizes(sequences.active_counts);

    at::Tensor state;
    at::Tensor cell;
    std::vector<at::Tensor> finished;
    for (at::Tensor gates : steps) {
      const int64_t rows = gates.size(0);
      if (state.defined()) {
        if (rows < state.size(0)) finished.push_back(state.slice(0, rows));
        gates = gates.add(Linear(state.slice(0, 0, rows), recurrent_));
      }
      // Input, candidate, forget and output gates. The forget bias is 1, as in the authors'
      // library.
      const std::vector<at::Tensor> gate = gates.chunk(4, 1);
      const at::Tensor added =
          gate[0].sigmoid().mul(Activate(gate[1].contiguous(), {Nonlinearity::kTanh}));
      cell =
          cell.defined() ? added.addcmul(gate[2].add(1).sigmoid(), cell.slice(0, 0, rows)) : added;
      state = gate[3].sigmoid().mul(Activate(cell, {Nonlinearity::kTanh}));
    }
    finished.push_back(state);
    std::ranges::reverse(finished);
    const at::Tensor outputs = Linear(at::cat(finished), output_);
    return Aggregate(MakeRowSelection(sequences.sorted_indices, outputs), outputs);
  }

 private:
  at::Tensor input_;
  at::Tensor recurrent_;
  at::Tensor bias_;
  at::Tensor output_;
};

}  // namespace

ModelSpec GraphSageLstm() {
  ModelSpec spec =
      MakeSageSpec("graphsage_lstm", "an LSTM over", BuildSageWith<LstmAggregator>, 20);
  spec.estimate_resources = [](const Settings&, const DataSize&, const StepSize&) {
    return ResourceEstimate{.message_width_factor = 2};
  };
  return spec;
}

}  // namespace augbench
