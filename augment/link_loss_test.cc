#include "augment/link_loss.h"

#include <ATen/ops/eye.h>
#include <ATen/ops/softplus.h>

#include "gnn/models/gcn.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(LinkLossTest, ListDevices());

TEST_P(LinkLossTest, IsUnbiasedForTheLossOverAllPairs) {
  constexpr int kDraws = 500;
  const TestRun run(MakeSmallData(12, 20), Gcn(), GetDefaultSettings(Gcn(), {}), device());
  const Tensors embeddings = {Randn({12, 4}).to(device()).requires_grad_()};
  at::Tensor total = ComputeLinkLoss(*run.batch().graph, embeddings[0], MakeRngAtStep(0, device()));
  for (int draw = 1; draw < kDraws; ++draw)
    total = total.add(
        ComputeLinkLoss(*run.batch().graph, embeddings[0], MakeRngAtStep(draw, device())));

  const Tensors copy = CopyToDouble(embeddings);
  const at::Tensor scores = copy[0].mm(copy[0].t());
  const at::Tensor joined = run.GetAdjacency().add(at::eye(12)).gt(0);
  const at::Tensor exact =
      at::softplus(scores.masked_select(joined).neg())
          .mean()
          .add(at::softplus(scores.masked_select(joined.logical_not())).mean());
  EXPECT_TRUE(IsClose(total.div(kDraws), exact.div(2), 0.02));
  ExpectSameWithGradients(total.div(kDraws), embeddings, exact.div(2), copy, 0.15);
}

}  // namespace

}  // namespace augbench
