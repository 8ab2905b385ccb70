#include "gnn/models/grand_mlp.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GrandMlpTest, ListDevices());

at::Tensor ComputeReferencePropagation(const at::Tensor& adjacency, const at::Tensor& features,
                                       int64_t hops) {
  const at::Tensor looped = adjacency.add(adjacency.new_ones({adjacency.size(0)}).diag());
  const at::Tensor degree = looped.sum(1, true);
  at::Tensor power = features;
  at::Tensor sum = features;
  for (int64_t hop = 0; hop < hops; ++hop) {
    power = looped.div(degree.mul(degree.t()).sqrt()).mm(power);
    sum = sum.add(power);
  }
  return sum.div(hops + 1);
}

at::Tensor ComputeReferencePerceptron(const at::Tensor& x, const Tensors& w) {
  return x.mm(w[0]).add(w[1]).relu().mm(w[2]).add(w[3]);
}

TEST_P(GrandMlpTest, MatchesTheDenseFormulaOnFullAndPrunedBlocks) {
  for (const int64_t hops : {1, 2, 8}) {
    const TestRun run(MakeSmallData(), GrandMlp(),
                      GetDefaultSettings(GrandMlp(), {}, {{"layers", hops}}), device());
    const Tensors weights = CopyToDouble(run.weights());
    const auto reference = [&] {
      return ComputeReferencePerceptron(
          ComputeReferencePropagation(run.GetAdjacency(), run.GetDenseFeatures(), hops), weights);
    };
    ExpectSameWithGradients(
        run.Forward(ForwardContext(run.batch().graph->GetFullBlocks(static_cast<int>(hops)),
                                   *run.batch().masked_graph)),
        run.weights(), reference(), weights);
    ExpectSameWithGradients(
        run.Forward(ForwardContext(run.batch().blocks, *run.batch().masked_graph)), run.weights(),
        reference().index_select(0, run.GetTrainingNodes()), weights);
  }
}

// MakeCommunityData's 90 features make three blocks.
TEST_P(GrandMlpTest, InputDropoutAppliesToPropagatedOrRawFeatures) {
  for (const std::string on : {"propagated", "raw"}) {
    const TestRun run(
        MakeCommunityData(), GrandMlp(),
        GetDefaultSettings(GrandMlp(), {},
                           {{"dropout", 0.0}, {"input_dropout", 0.5}, {"input_dropout_on", on}}),
        device());
    const BlockList full = run.batch().graph->GetFullBlocks(4);
    const ForwardContext forward_context(full, *run.batch().masked_graph, run.rng());
    const DeviceRng rng = forward_context.GetLayerGraph(3).rng.Child("input");
    const at::Tensor ones = run.weights()[0].new_ones({90, 90});
    const at::Tensor mask = on == "raw" ? ApplyDropout(ones, 0.5, rng) : ones;
    for (int64_t block = 0; on != "raw" && block < 3; ++block) {
      const at::Tensor part = mask.slice(1, 32 * block, 32 * (block + 1));
      part.copy_(ApplyDropout(part.contiguous(), 0.5, rng.Child(block)));
    }
    const at::Tensor features =
        on == "raw" ? ComputeReferencePropagation(run.GetAdjacency(),
                                                  run.GetDenseFeatures().mul(mask.cpu()), 4)
                    : ComputeReferencePropagation(run.GetAdjacency(), run.GetDenseFeatures(), 4)
                          .mul(mask.cpu());
    const Tensors weights = CopyToDouble(run.weights());
    ExpectSameWithGradients(run.Forward(forward_context), run.weights(),
                            ComputeReferencePerceptron(features, weights), weights);
  }
}

}  // namespace

}  // namespace augbench
