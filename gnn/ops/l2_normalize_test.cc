#include "gnn/ops/l2_normalize.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(L2NormalizeTest, ListDevices());

TEST_P(L2NormalizeTest, DividesByTheNormAndKeepsZeroRows) {
  ExpectSameFunction(
      [](const Tensors& in) { return L2NormalizeRows(in[0]); },
      [](const Tensors& in) { return in[0].div(in[0].square().sum(1, true).sqrt()); },
      {Randn({9, 21})}, device());
  EXPECT_EQ(L2NormalizeRows(Randn({2, 3}).mul(0).to(device())).abs().sum().item<float>(), 0);
}

}  // namespace

}  // namespace augbench
