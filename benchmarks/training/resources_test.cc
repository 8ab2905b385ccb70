// Holds the memory estimates to measured peaks, less the memory of an idle process.

#include "gnn/spec/resources.h"

#include <algorithm>
#include <string_view>

#include "benchmarks/training/registry.h"
#include "gnn/testing/test_run.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

template <class Spec>
const Spec& FindSpec(std::span<const Spec> specs, std::string_view name) {
  return *std::ranges::find(specs, name, [](const Spec& spec) { return spec.description.name; });
}

PeakMemory EstimateCellMemory(std::string_view model_name, std::string_view method_name,
                              const DataSize& size, const Settings& changes = {}) {
  const ModelSpec& model = FindSpec(GetModelSpecs(), model_name);
  const MethodSpec& method = FindSpec(GetMethodSpecs(), method_name);
  return EstimatePeakMemory({model, method, GetDefaultSettings(model, method, changes), size});
}

double ToGigabytes(const PeakMemory& bytes) {
  return (bytes.shared + bytes.host + bytes.device) / 1e9;
}

TEST(ResourcesTest, IsNearMeasuredPeaksOfEachKindOfLoader) {
  const DataSize arxiv = {169'343, 2.3e6, 169'343 * 128, 128, 40};
  EXPECT_NEAR(ToGigabytes(EstimateCellMemory("gcn", "vanilla", arxiv)), 0.62, 0.2);
  const DataSize yelp = {716'847, 14e6, 716'847.0 * 300, 300, 100};
  EXPECT_NEAR(ToGigabytes(EstimateCellMemory("graphsaint_gcn", "vanilla", yelp)), 2.2, 0.6);
  const DataSize dd = {334'925, 1.7e6, 334'925, 89, 2, 1178, 5748};
  EXPECT_NEAR(ToGigabytes(EstimateCellMemory("diffpool", "vanilla", dd)), 1.0, 0.3);
}

TEST(ResourcesTest, CoversTheMeasuredPeaksOfDenseFeatureBuffers) {
  const DataSize cs = {18'333, 163'788, 1.09e6, 6805, 15};
  EXPECT_NEAR(ToGigabytes(EstimateCellMemory("gcn", "bvat", cs)), 2.25, 0.25);
  EXPECT_GT(ToGigabytes(
                EstimateCellMemory("gcn", "bvat", cs, {{"variant", "s"}, {"input_dropout", 0.5}})),
            1.55);
  EXPECT_GT(ToGigabytes(EstimateCellMemory("gcn", "flag", cs)), 0.9);
  EXPECT_GT(ToGigabytes(EstimateCellMemory("grand_mlp", "vanilla", cs, {{"input_dropout", 0.5}})),
            0.5);
}

TEST(ResourcesTest, CountsDeepInferenceAndTheSamplersPartOnTheHost) {
  const DataSize amazon = {1.57e6, 264e6, 1.57e6 * 200, 200, 107};
  const PeakMemory bytes = EstimateCellMemory("graphsaint_gcn", "vanilla", amazon,
                                              {{"hidden", int64_t{512}}, {"layers", int64_t{4}}});
  // The data takes 2.3 GB, and each of four layers' matrices 3.2.
  EXPECT_GT(ToGigabytes(bytes), 14.9);
  EXPECT_GT(bytes.host, 1.5e9);
}

}  // namespace

}  // namespace augbench
