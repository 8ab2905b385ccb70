#include "gnn/models/gat.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GatTest, ListDevices());

TEST_P(GatTest, MatchesTheDenseFormula) {
  ExpectModelMatches(Gat(), {}, std::bind_front(ComputeReferenceStack, kReferenceGat), device());
}

TEST_P(GatTest, ConcatenatesOrAveragesOutputHeads) {
  const auto concatenated = std::bind_front(ComputeReferenceStack, kReferenceGat);
  ExpectModelMatches(Gat(), {{"output_heads", int64_t{4}}, {"output", "concat"}}, concatenated,
                     device(), 2);
  const auto averaged = [&](const auto&... inputs) {
    return concatenated(inputs...).view({-1, 4, 3}).mean(1);
  };
  ExpectModelMatches(Gat(), {{"output_heads", int64_t{4}}}, averaged, device(), 2);
}

// One layer is linear in its attention weights, so inverted dropout must preserve its mean.
TEST_P(GatTest, AttentionDropoutIsUnbiased) {
  constexpr int kSamples = 2000;
  const TestRun run(MakeSmallData(), Gat(), GetDefaultSettings(Gat(), {}, {{"layers", int64_t{1}}}),
                    device());
  const at::Tensor clean = run.Evaluate(run.batch().blocks);
  const auto forward_with_dropout = [&](int sample) {
    return run
        .Forward(
            ForwardContext(run.batch().blocks, *run.batch().masked_graph, run.rng().Child(sample)))
        .detach();
  };
  const at::Tensor total = forward_with_dropout(0);
  EXPECT_FALSE(IsClose(total, clean, 0.1));
  for (int sample = 1; sample < kSamples; ++sample) total.add_(forward_with_dropout(sample));
  EXPECT_TRUE(IsClose(total.div(kSamples), clean, 0.05));
}

}  // namespace

}  // namespace augbench
