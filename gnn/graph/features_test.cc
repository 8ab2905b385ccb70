#include "gnn/graph/features.h"

#include "gnn/models/gcn.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(InputFeaturesTest, ListDevices());

TEST_P(InputFeaturesTest, ShareOneProductUntilTheWeightsChange) {
  for (const double density : {0.05, 0.9}) {  // stored sparse, and dense
    const TestRun run(MakeSmallData(40, 70, density), Gcn(), GetDefaultSettings(Gcn(), {}),
                      device());
    const Tensors weight = {run.weights()[0]};
    for (int update = 0; update < 2; ++update) {
      run.Evaluate(run.batch().blocks);  // a first use under no-grad must not lose the gradient
      const at::Tensor product = run.batch().features->Matmul(weight[0]);
      EXPECT_TRUE(product.is_same(run.batch().features->Matmul(weight[0])));
      const Tensors copy = CopyToDouble(weight);
      ExpectSameWithGradients(product, weight, run.GetDenseFeatures().mm(copy[0]), copy);
      run.state.parameters().flat().add_(1);
      run.state.parameters().MarkChanged();
    }
  }
}

TEST_P(InputFeaturesTest, DropoutMatchesTheDenseMask) {
  for (const double density : {0.1, 0.9}) {
    const TestRun run(MakeSmallData(900, 70, density), Gcn(), GetDefaultSettings(Gcn(), {}),
                      device());
    const Tensors weight = {run.weights()[0]};
    const DeviceRng& rng = run.rng();
    const at::Tensor dropped =
        ApplyDropout(run.GetDenseFeatures().to(device(), at::kFloat), 0.3, rng);
    ExpectSameWithGradients(run.batch().features->MatmulWithDropout(weight[0], 0.3, rng), weight,
                            dropped.mm(weight[0]), weight);
  }
}

}  // namespace
}  // namespace augbench
