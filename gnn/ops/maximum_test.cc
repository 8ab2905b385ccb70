#include "gnn/ops/maximum.h"

#include <ATen/ops/stack.h>

#include "gnn/ops/autograd.h"
#include "gnn/ops/selection_matrices.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(MaximumTest, ListKernelTargets());

TEST_P(MaximumTest, SkipsZeroEntriesAndGivesZeroForAnEmptyRow) {
  const SparseMatrix matrix =
      MakeSparse({4, {0, 3, 3, 6}, {0, 1, 2, 3, 1, 2}}, {1, 1, 1, 0, 2, 1}, device());
  ExpectSameFunction([&](const Tensors& in) { return AggregateMaximum(matrix, in[0]); },
                     [](const Tensors& in) {
                       return at::stack({in[0].slice(0, 0, 3).amax(0), in[0][0].mul(0),
                                         in[0].slice(0, 1, 3).amax(0)});
                     },
                     {Randn({4, 37})}, device());
}

TEST_P(MaximumTest, RoutesTheGradientOfATieToOneRow) {
  const at::Tensor x = CopyToDevice<float>({2, 2}, device()).view({2, 1}).requires_grad_();
  const at::Tensor maximum = AggregateMaximum(MakeSegmentSums(std::vector{0, 2}, device()), x);
  EXPECT_EQ(CopyToHost(ComputeGradients(maximum.sum(), {x})[0]), (std::vector<float>{1, 0}));
}

}  // namespace

}  // namespace augbench
