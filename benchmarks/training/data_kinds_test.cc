// What training does with held-out nodes, label sets, skewed classes and weighted or directed
// edges.

#include <algorithm>
#include <vector>

#include "benchmarks/training/test_cells.h"
#include "gmock/gmock.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(DataKindsTest, ListDevices());

// Gives the nodes outside the training set other features, labels and edges.
Dataset WithOtherHeldOutNodes(Dataset data) {
  const std::vector<int32_t>& training = data.given_splits[0].train;
  const auto trains = [&](int32_t node) { return std::ranges::binary_search(training, node); };
  auto& features = std::get<FeatureMatrix>(data.features);
  std::vector<Edge> edges;
  for (int32_t node = 0; node < data.nodes(); ++node) {
    if (trains(node)) {
      for (const int32_t other : data.graph.row(node)) {
        if (trains(other)) edges.push_back({node, other});
      }
      continue;
    }
    edges.push_back({node, training[node % training.size()]});
    data.labels[node] = (data.labels[node] + 1) % data.classes;
    for (int64_t entry = features.positions.offsets[node];
         entry < features.positions.offsets[node + 1]; ++entry)
      features.values[entry] += 3;
  }
  data.graph = BuildUndirectedGraph(data.nodes(), edges);
  return data;
}

TEST_P(DataKindsTest, SampledTrainingSeesNothingOfHeldOutNodes) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    const bool is_sampled = model.is_inductive && model.task() == TaskKind::kNodes;
    if (!is_sampled && (&model != &ListTestModels().front() || method.augments())) return;
    const Dataset data = MakeSmallData(90, 600);
    const TrainResult outcome = trainer->Train(MakeTrainingRequest(model, method, data)).value();
    const TrainResult other =
        trainer->Train(MakeTrainingRequest(model, method, WithOtherHeldOutNodes(data))).value();
    // Whole-graph training does see them, which shows that the change is not idle.
    EXPECT_EQ(other.curves.at("loss") == outcome.curves.at("loss"), is_sampled);
  });
}

// A node's labels say which of its first three features it has.
Dataset MultiLabelData() {
  Dataset data = MakeSmallData(600, 300, 0.4);
  const Csr& features = std::get<FeatureMatrix>(data.features).positions;
  std::vector<uint8_t> sets;
  for (int32_t node = 0; node < data.nodes(); ++node) {
    for (int32_t label = 0; label < data.classes; ++label)
      sets.push_back(std::ranges::count(features.row(node), label));
  }
  data.labels.clear();
  data.label_sets = std::move(sets);
  return WithDenseFeatures(std::move(data));
}

TEST_P(DataKindsTest, LearnsLabelSetsOrRefusesThem) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    if (!model.description.name.starts_with("graphsa") || model.description.name.contains(" on "))
      return;
    TrainingRequest request = MakeTrainingRequest(model, method, MultiLabelData());
    request.settings = WithoutDropout(request.settings);
    request.settings["epochs"] = int64_t{100};
    if (!method.supports_multi_label) {
      EXPECT_FALSE(trainer->Train(request).ok());
      return;
    }
    const auto compute_test_score = [&](int64_t seed) {
      request.seed = seed;
      return trainer->Train(request).value().test;
    };
    // Predicting every label scores 57.
    EXPECT_GT(AverageOverSeeds(compute_test_score, 3), 70);
  });
}

TEST_P(DataKindsTest, SampledModelsStartAtTheTrainingLabelsLogOdds) {
  // Of the 200 training nodes none has the first label, all the second, and ten the third.
  Dataset data = MultiLabelData();
  std::vector<uint8_t> sets(data.label_sets.size(), 1);
  for (int32_t seen = 0; const int32_t node : data.given_splits[0].train) {
    sets[size_t{3} * node] = 0;
    sets[size_t{3} * node + 2] = seen++ < 10 ? 1 : 0;
  }
  data.label_sets = std::move(sets);
  const auto trainer = Open(device());
  for (const ModelSpec& model : GetModelSpecs()) {
    if (!model.is_inductive || model.task() == TaskKind::kGraphs) continue;
    TrainingRequest request = MakeTrainingRequest(model, GetMethodSpecs().front(), data);
    request.settings["lr"] = 0.0;
    // A unit row moves a logit by less than 1, since the weights start within 1 / sqrt(width).
    EXPECT_THAT(trainer->Predict(request, std::vector{5}).value().logits,
                testing::Pointwise(testing::FloatNear(1), {-6.0F, 6.0F, -2.9F}))
        << model.description.name;
  }
}

TEST_P(DataKindsTest, PredictsALogitPerClassEvenIfTheNetworkHasMore) {
  const ModelSpec& gat = *std::ranges::find(
      GetModelSpecs(), "gat", [](const ModelSpec& model) { return model.description.name; });
  const Dataset data = MakeSmallData();
  TrainingRequest request = MakeTrainingRequest(gat, GetMethodSpecs().front(), data);
  request.settings["output_heads"] = int64_t{4};
  request.settings["output"] = "concat";
  EXPECT_EQ(Open(device())->Predict(request, std::vector{5, 6}).value().logits.size(),
            2 * data.classes);
}

// One node in 20 is positive, and the features say nothing of which.
TEST_P(DataKindsTest, ExtraLogitsDoNotChangeWhatAMetricMeans) {
  const ModelSpec& gat = *std::ranges::find(
      GetModelSpecs(), "gat", [](const ModelSpec& model) { return model.description.name; });
  Dataset data = MakeSmallData(3000, 3000);
  RandomStream random(RandomKey(0));
  for (int32_t& label : data.labels) label = random.SampleUniform() < 0.05 ? 1 : 0;
  data.classes = 2;
  TrainingRequest request = MakeTrainingRequest(gat, GetMethodSpecs().front(), data);
  request.settings["output_heads"] = int64_t{8};
  request.settings["output"] = "concat";
  request.metric = Metric::kAveragePrecision;
  const TrainResult outcome = Open(device())->Train(request).value();
  EXPECT_NEAR(outcome.validation, 5, 5);
  EXPECT_NEAR(outcome.test, 5, 5);
}

TEST_P(DataKindsTest, ABalancedMetricFindsARareClassThatAccuracyIgnores) {
  // One node in 20 is positive, and has the feature that also marks one in 7 of the others.
  Dataset data = MakeSmallData(3000, 0);
  std::vector<float> features;
  for (int32_t node = 0; node < data.nodes(); ++node) {
    data.labels[node] = node % 20 == 0 ? 1 : 0;
    features.insert(features.end(), {1, node % 20 == 0 || node % 7 == 0 ? 1.0F : 0.0F});
  }
  data.classes = 2;
  data.features = DenseFeatures{2, std::move(features)};
  TrainingRequest request =
      MakeTrainingRequest(GetModelSpecs().front(), GetMethodSpecs().front(), data);
  request.settings["epochs"] = int64_t{60};
  const auto trainer = Open(device());
  const std::vector positive = {20};
  const std::vector<float> by_accuracy = trainer->Predict(request, positive).value().logits;
  EXPECT_GT(by_accuracy[0], by_accuracy[1]);
  request.metric = Metric::kBalancedAccuracy;
  const Prediction balanced = trainer->Predict(request, positive).value();
  EXPECT_LT(balanced.logits[0], balanced.logits[1]);
  EXPECT_NEAR(balanced.outcome.test, 100 - 50.0 / 7, 0.5);
}

TEST_P(DataKindsTest, TrainsOnWeightedDirectedEdgesAndDenseFeaturesOrRefuses) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    Dataset data = model.task() == TaskKind::kNodes ? WithDenseFeatures(MakeSmallData(90, 600))
                                                    : MakeSmallGraphs();
    Csr upward = {.width = data.nodes()};
    std::vector<float> weights;
    for (int32_t node = 0; node < data.nodes(); ++node) {
      for (const int32_t other : data.graph.row(node)) {
        if (other > node) continue;
        upward.columns.push_back(other);
        weights.push_back(0.1F + static_cast<float>(other % 4));
      }
      upward.EndRow();
    }
    data.graph = std::move(upward);
    data.edge_weights = std::move(weights);
    data.directed = true;
    const absl::StatusOr<TrainResult> outcome =
        trainer->Train(MakeTrainingRequest(model, method, data));
    EXPECT_EQ(outcome.ok(), !method.edits_edges) << outcome.status();
  });
}

}  // namespace

}  // namespace augbench
