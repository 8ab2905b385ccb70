#include "gnn/ops/column_sums.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(ColumnSumsTest, ListKernelTargets());

TEST_P(ColumnSumsTest, MatchTheSumInDouble) {
  for (const auto& [rows, width] : {std::pair{3, 5}, {40'000, 1}, {5'000, 7}, {1'100, 200}}) {
    const at::Tensor x = Randn({rows, width}).add(0.1);
    EXPECT_TRUE(IsClose(SumColumns(x.to(device())), x.to(at::kDouble).sum(0)));
  }
}

}  // namespace

}  // namespace augbench
