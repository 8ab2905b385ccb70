#include "gnn/models/lgcn.h"

#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv1d.h>
#include <ATen/ops/eye.h>

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(LgcnTest, ListDevices());

// As the authors compute it, through a nodes x nodes x channels array.
at::Tensor ComputeReferenceLgcn(const at::Tensor& adjacency, const at::Tensor& x,
                                const Tensors& w) {
  const at::Tensor degree = adjacency.sum(1, true).add(1);
  const at::Tensor normalized =
      adjacency.add(at::eye(x.size(0))).div(degree.mul(degree.t()).sqrt());
  const auto kernel = [](const at::Tensor& flat) {
    return flat.unflatten(0, {5, -1}).permute({2, 1, 0});
  };
  at::Tensor h = normalized.mm(x.mm(w[0]).add(w[1]));
  for (size_t i = 2; i + 2 < w.size(); i += 5) {
    const at::Tensor largest = std::get<0>(normalized.unsqueeze(2).mul(h).topk(8, 1));
    const at::Tensor sequence = at::cat({h.unsqueeze(1), largest}, 1).transpose(1, 2);
    const at::Tensor added =
        at::conv1d(at::conv1d(sequence, kernel(w[i]), w[i + 1], 1, at::IntArrayRef{0}),
                   kernel(w[i + 2]), {}, 1, at::IntArrayRef{0});
    h = at::cat({h, at::batch_norm(added.squeeze(2), w[i + 3].add(1), w[i + 4], {}, {}, true, 0,
                                   1e-3, false)},
                1);
  }
  return normalized.mm(h.mm(w[w.size() - 2]).add(w.back()));
}

TEST_P(LgcnTest, MatchesTheDenseFormula) {
  ExpectModelMatches(Lgcn(), {}, ComputeReferenceLgcn, device(), /*max_depth=*/4);
}

}  // namespace

}  // namespace augbench
