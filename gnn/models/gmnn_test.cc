#include "gnn/models/gmnn.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"
#include "gnn/train/trainer.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GmnnTest, ListDevices());

double ComputeMeanTestAccuracy(const Settings& changes, c10::Device device) {
  const ModelSpec model = Gmnn();
  return AverageOverSeeds([&](int64_t seed) {
    const TestRun run(MakeCommunityData(), model, GetDefaultSettings(model, {}, changes), device,
                      seed);
    return ScoreExamples(Metric::kAccuracy, model.procedure(run.state.task()).value().logits,
                         SelectExamples(run.split.test, run.data));
  });
}

// Without pretraining, q's samples are random except on the training nodes. Only p, which smooths
// them over each community, can give q labels for the other nodes.
TEST_P(GmnnTest, DistillsTheLabelModelIntoTheFeatureModel) {
  Execute([] {
    EXPECT_GT(ComputeMeanTestAccuracy({{"pretraining", 0.0}, {"temperature", 1e3}}, device()), 85);
    EXPECT_GT(ComputeMeanTestAccuracy({}, device()), 99);
  });
}

}  // namespace

}  // namespace augbench
