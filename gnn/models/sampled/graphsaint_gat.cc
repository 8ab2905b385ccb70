#include "gnn/models/sampled/graphsaint_gat.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/leaky_relu.h>

#include "gnn/models/sampled/saint_network.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/selection_matrices.h"

namespace augbench {

namespace {

// Each head is normalized separately, which would discard most information in a narrow one.
int64_t ChooseHeadCount(int64_t width) {
  int64_t heads = 8;
  while (heads > 1 && (width % heads != 0 || width / heads < 16)) --heads;
  return heads;
}

class AttentionLayer : public LayerwiseConv {
 public:
  AttentionLayer(int64_t inputs, int64_t width, Parameters& parameters)
      : heads_(ChooseHeadCount(width)),
        self_(inputs, width, heads_, parameters),
        neighbors_(inputs, width, heads_, parameters),
        self_query_(parameters.AddGlorot(heads_, width / heads_)),
        neighbor_query_(parameters.AddGlorot(heads_, width / heads_)) {}

  at::Tensor ProjectMessages(const Features& input) const override {
    return input.Matmul(neighbors_.weight);
  }
  at::Tensor ProjectSelf(const Features& input) const override {
    return input.Matmul(self_.weight);
  }

  Projections EncodeMessages(const at::Tensor& messages) const override {
    const at::Tensor rectified = neighbors_.ApplyBiasRelu(messages);
    return {rectified, ComputeScores(rectified, neighbor_query_)};
  }

  at::Tensor CombineMessages(const Projections& encoded, const at::Tensor& self_rows,
                             const SparseMatrix& mean) const override {
    const Csr& edges = mean.pattern().host();
    std::vector<int32_t> entry_rows;
    for (int32_t row = 0; row < edges.height(); ++row)
      entry_rows.resize(edges.offsets[row + 1], row);

    const at::Tensor centers = self_.ApplyBiasRelu(self_rows);
    const at::Tensor self_scores = ComputeScores(centers, self_query_);
    const at::Tensor scores =
        Aggregate(MakeRowSelection(edges.columns, encoded[1]), encoded[1],
                  {.addend = Aggregate(MakeRowSelection(entry_rows, self_scores), self_scores)});
    const at::Tensor attended = Aggregate(mean.WithValues(scores.mul(mean.values())), encoded[0]);
    return at::cat({self_.norm(centers), neighbors_.norm(attended)}, 1);
  }

 private:
  at::Tensor ComputeScores(const at::Tensor& x, const at::Tensor& query) const {
    return at::leaky_relu(x.view({x.size(0), heads_, -1}).mul(query).sum(2), 0.2);
  }

  int64_t heads_;
  DenseBlock self_;
  DenseBlock neighbors_;
  at::Tensor self_query_;
  at::Tensor neighbor_query_;
};

std::unique_ptr<Model> BuildModel(const ModelContext& context) {
  return BuildSaint(context, /*jumping_knowledge=*/false, [&](int64_t inputs) {
    return std::make_unique<AttentionLayer>(inputs, context.config.hidden, context.parameters);
  });
}

}  // namespace

ModelSpec GraphSaintGat() {
  ModelSpec spec = MakeSaintSpec("graphsaint_gat", "attention", BuildModel);
  auto& by_dataset = spec.description.by_dataset;
  by_dataset["flickr"]["coverage"] = 50.0;
  by_dataset["flickr"]["epochs"] = int64_t{20};
  by_dataset["yelp"]["epochs"] = int64_t{100};
  spec.description.cost = 1.5;
  return spec;
}

}  // namespace augbench
