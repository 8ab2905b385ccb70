#include "gnn/ops/rows.h"

#include <ATen/ops/cat.h>

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(RowsTest, ListKernelTargets());

TEST_P(RowsTest, GatherAndScaleMatchReference) {
  const at::Tensor index = MakePermutation(30).narrow(0, 0, 12);
  const at::Tensor scale = Randn({30, 1});
  for (const int64_t width : {1, 7, 64, 70}) {
    ExpectSameFunction([&](const Tensors& x) { return GatherRows(x[0], index.to(device())); },
                       [&](const Tensors& x) { return x[0].index_select(0, index); },
                       {Randn({30, width})}, device());
    ExpectSameFunction([&](const Tensors& x) { return ScaleRows(x[0], scale.to(device())); },
                       [&](const Tensors& x) { return x[0].mul(scale); }, {Randn({30, width})},
                       device());
  }
}

TEST_P(RowsTest, AssemblesCopiesGathersAndScatters) {
  const at::Tensor order = MakePermutation(10);
  const at::Tensor scale = Randn({10, 1});
  const auto optimized = [&](const Tensors& x) {
    return AssembleRows(x[0], {{.count = 5},
                               {10, {2, order.to(device())}, {5}, scale.to(device())},
                               {10, {15}, {5, order.to(device())}}});
  };
  const auto reference = [&](const Tensors& x) {
    const at::Tensor gathered = x[0].index_select(0, order.add(2)).mul(scale);
    return at::cat({x[0].narrow(0, 0, 5), gathered.index_add(0, order, x[0].narrow(0, 15, 10))});
  };
  for (const int64_t width : {3, 64})
    ExpectSameFunction(optimized, reference, {Randn({30, width})}, device());
}

TEST_P(RowsTest, RejectsTermsThatLeaveAGap) {
  EXPECT_THROW(AssembleRows(Randn({9, 2}).to(device()), {{.count = 2}, {.count = 2, .to = {3}}}),
               c10::Error);
}

}  // namespace

}  // namespace augbench
