#include "gnn/loader/node_features.h"

#include <ATen/ops/empty.h>

#include <algorithm>

#include "gnn/ops/aggregate.h"
#include "gnn/ops/selection_matrices.h"

namespace augbench {

namespace {

class SparseRows : public Features {
 public:
  SparseRows(FeatureMatrix rows, c10::Device device)
      : matrix_(MakeSparse(std::move(rows.positions), rows.values, device)) {}

  at::Tensor Matmul(const at::Tensor& weight) const override { return Aggregate(matrix_, weight); }

  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override {
    const at::Tensor kept = ApplyDropout(matrix_.values().view({1, -1}), rate, rng);
    return Aggregate(matrix_.WithValues(kept.view_as(matrix_.values())), weight);
  }

 private:
  SparseMatrix matrix_;
};

std::unique_ptr<const Features> GatherFeatureRows(const FeatureMatrix& all,
                                                  std::span<const int32_t> nodes,
                                                  c10::Device device) {
  FeatureMatrix rows = {.positions = {.width = all.positions.width}};
  for (const int32_t node : nodes) {
    const std::span<const int32_t> columns = all.positions.row(node);
    const auto values = all.values.begin() + all.positions.offsets[node];
    rows.positions.columns.insert(rows.positions.columns.end(), columns.begin(), columns.end());
    rows.values.insert(rows.values.end(), values, values + std::ssize(columns));
    rows.positions.EndRow();
  }
  return std::make_unique<SparseRows>(std::move(rows), device);
}

std::unique_ptr<const Features> GatherFeatureRows(const DenseFeatures& all,
                                                  std::span<const int32_t> nodes,
                                                  c10::Device device) {
  const at::Tensor rows = at::empty({std::ssize(nodes), all.width});
  float* out = rows.data_ptr<float>();
  // A run of consecutive nodes, such as one graph, is copied at once.
  for (size_t first = 0, last = 0; first < nodes.size(); first = ++last) {
    while (last + 1 < nodes.size() && nodes[last + 1] == nodes[last] + 1) ++last;
    out = std::copy(all.row(nodes[first]), all.row(nodes[last] + 1), out);
  }
  return std::make_unique<HiddenFeatures>(rows.to(device));
}

}  // namespace

std::unique_ptr<const Features> GatherFeatures(const Inputs& inputs, std::span<const int32_t> nodes,
                                               c10::Device device) {
  return std::visit([&](const auto& all) { return GatherFeatureRows(all, nodes, device); },
                    inputs.features);
}

}  // namespace augbench
