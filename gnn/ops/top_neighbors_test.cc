#include "gnn/ops/top_neighbors.h"

#include <ATen/ops/eye.h>

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_ops.h"
#include "gnn/testing/small_data.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(TopNeighborsTest, ListKernelTargets());

TEST_P(TopNeighborsTest, MatchesTopKOfTheDenseTerms) {
  const auto csr = std::make_shared<Csr>(MakeSmallData(40, 200).graph.Copy());
  const at::Tensor values = Randn({csr->entries(), 1});
  const SparseMatrix matrix(std::make_shared<Pattern>(csr, device()), values.to(device()));
  const at::Tensor dense = ComputeReferenceProduct(*csr, values, at::eye(40, at::kDouble));
  const auto reference = [&](const Tensors& x) {
    return std::get<0>(dense.unsqueeze(2).mul(x[0]).relu().topk(kTopNeighborCount, 1)).flatten(1);
  };
  for (const int64_t width : {3, 40}) {
    ExpectSameFunction([&](const Tensors& x) { return SelectTopNeighbors(matrix, x[0]); },
                       reference, {Randn({40, width})}, device());
  }
}

}  // namespace

}  // namespace augbench
