#include "augment/relaxed_graph.h"

#include <ATen/ops/empty.h>

#include "gnn/models/gcn.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/sampling.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(RelaxedGraphTest, ListDevices());

TEST_P(RelaxedGraphTest, SampleAndGradientMatchTheDenseRelaxation) {
  constexpr int64_t kNodes = 250;
  const TestRun run(MakeSmallData(kNodes, 600), Gcn(), GetDefaultSettings(Gcn(), {}), device());
  const DeviceRng rng = MakeRngAtStep(0, device());
  const at::Tensor embeddings = Randn({kNodes, 4}).sigmoid().div(2);
  const RelaxedGraph graph(*run.batch().graph, embeddings.to(device()), 0.3, 1.2, rng);

  // The two blocks' uniform samples, at their positions in the dense matrix.
  const at::Tensor uniform = Randn({kNodes, kNodes}).fill_(0.5).to(at::kDouble);
  for (const int64_t first : {0, 192}) {
    const at::Tensor block = uniform.slice(0, first, first + 192).slice(1, first);
    block.copy_(
        FillRandom(at::empty(block.sizes(), device()), Distribution::kUniform, rng.Child(first)));
  }
  const Tensors z = CopyToDouble({embeddings});
  const at::Tensor probabilities = z[0].mm(z[0].t()).mul(0.3).add(run.GetAdjacency(), 0.7);
  const at::Tensor upper = probabilities.logit().sub(uniform.logit()).div(1.2).sigmoid().triu(1);
  const at::Tensor relaxed = upper.add(upper.t());

  Dataset sampled = run.data;
  sampled.graph = graph.SampleGraph();
  EXPECT_TRUE(TestRun(sampled, Gcn(), run.settings, device())
                  .GetAdjacency()
                  .equal(relaxed.detach().round()));

  const at::Tensor left = Randn({kNodes, 3});
  const at::Tensor right = Randn({kNodes, 3});
  EXPECT_TRUE(IsClose(graph.Backward(left.to(device()), right.to(device())),
                      ComputeGradients(relaxed.mul(left.mm(right.t())).sum(), z)[0], 1e-3));
}

}  // namespace

}  // namespace augbench
