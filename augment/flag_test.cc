#include "augment/flag.h"

#include "gnn/models/gcn.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/sampling.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(FlagTest, ListDevices());

TEST_P(FlagTest, MatchesDenseAscentOnAllFeatures) {
  const TestRun run(MakeSmallData(40, 30), Gcn(),
                    WithoutDropout(GetDefaultSettings(Gcn(), FlagMethod(), {{"step_size", 0.05}})),
                    device());
  const at::Tensor features = run.GetDenseFeatures();
  const at::Tensor adjacency = run.GetAdjacency();
  const at::Tensor labeled =
      features.new_zeros({40, 1}).index_fill(0, run.GetTrainingNodes().to(at::kLong), 1);
  const at::Tensor steps = labeled.mul(-0.05).add(0.1);

  // Only the nodes within two hops of a training node get an initial perturbation.
  const at::Tensor near = labeled.add(adjacency.mm(labeled));
  const at::Tensor reached = near.add(adjacency.mm(near)).flatten().nonzero().flatten();
  ASSERT_LT(reached.numel(), 40);
  const at::Tensor start =
      FillRandom(run.weights()[0].new_empty({reached.numel(), features.size(1)}),
                 Distribution::kUniform, run.rng().Child("start"))
          .cpu()
          .to(at::kDouble)
          .mul(2)
          .sub(1);
  at::Tensor change = features.new_zeros(features.sizes()).index_copy(0, reached, start).mul(steps);

  const Tensors weights = CopyToDouble(run.weights());
  const auto loss = [&] {
    return run.ComputeReferenceLoss(
        ComputeReferenceStack(kReferenceGcn, adjacency, features.add(change), weights));
  };
  at::Tensor total = loss();
  for (int ascent = 0; ascent < 2; ++ascent) {
    change = change.detach().requires_grad_();
    change = ComputeGradients(loss(), {change})[0].sign().mul(steps).add(change.detach());
    total = total.add(loss());
  }
  ExpectSameWithGradients(run.ComputeLoss(FlagMethod()), run.weights(), total.div(3), weights);
}

}  // namespace

}  // namespace augbench
