// What every method promises on every model. A new registry line is covered without further work.

#include <algorithm>
#include <cmath>
#include <future>

#include "augment/vanilla.h"
#include "benchmarks/training/registry.h"
#include "benchmarks/training/test_cells.h"
#include "benchmarks/training/trainer.h"
#include "gmock/gmock.h"
#include "gnn/base/option_binder.h"
#include "gnn/base/parallel.h"
#include "gnn/data/jackknife.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"
#include "gnn/train/train_state.h"
#include "gnn/train/trainer.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(ContractTest, ListDevices());

TEST_P(ContractTest, RepeatsBitForBitAloneOnThreadsAndBesideOtherRuns) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    // Large enough for kernels to cut their work into several blocks.
    TrainingRequest request =
        MakeTrainingRequest(model, method, MakeSmallDataFor(model.task(), 1100, 3000));
    request.settings["epochs"] =
        int64_t{model.GetLoader().batch_kind == BatchKind::kFullGraph ? 4 : 2};
    const TrainResult alone = trainer->Train(request).value();

    const auto train = [&] { return trainer->Train(request).value(); };
    std::future<TrainResult> first = std::async(std::launch::async, train);
    EXPECT_EQ(train(), alone);
    EXPECT_EQ(first.get(), alone);

    const std::atomic<int> cores = 2;
    const ScopedThreadCount thread_count_scope(cores);
    EXPECT_EQ(train(), alone);
    request.seed = 1;
    EXPECT_NE(train().curves, alone.curves);
  });
}

TEST_P(ContractTest, LeavesTheSharedDataUntouched) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    const TrainingRequest request = MakeTrainingRequest(model, method);
    const Dataset before = *request.data;
    // The control reads the device's copy, which the trainer keeps between runs.
    TrainingRequest control = MakeTrainingRequest(model, GetMethodSpecs().front());
    control.data = request.data;
    const TrainResult control_result = trainer->Train(control).value();
    ASSERT_TRUE(trainer->Train(request).ok());
    EXPECT_EQ(*request.data, before);
    EXPECT_EQ(trainer->Train(control).value(), control_result);
  });
}

Dataset WithOtherLabels(const TrainingRequest& request, const std::vector<int32_t>& nodes) {
  Dataset data = *request.data;
  for (const int32_t node : nodes) data.labels[node] = (data.labels[node] + 1) % data.classes;
  return data;
}

TEST_P(ContractTest, IsIndependentOfHeldOutLabels) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    const TrainingRequest request = MakeTrainingRequest(model, method);
    const auto relabeled = [&](const std::vector<int32_t>& nodes) {
      return trainer->Train(MakeTrainingRequest(model, method, WithOtherLabels(request, nodes)))
          .value();
    };
    const TrainResult outcome = trainer->Train(request).value();
    TrainResult other_test = relabeled(request.split.test);
    other_test.test = outcome.test;
    other_test.curves.at(kTestJackknife) = outcome.curves.at(kTestJackknife);
    EXPECT_EQ(other_test, outcome);
    // A procedure may choose between its phases on validation.
    if (model.procedure == nullptr && method.procedure == nullptr) {
      EXPECT_EQ(relabeled(request.split.validation).curves.at("loss"), outcome.curves.at("loss"));
    }
    EXPECT_NE(relabeled(request.split.train).curves.at("loss"), outcome.curves.at("loss"));
  });
}

TEST_P(ContractTest, StaysFiniteWithIsolatedNodesNoEdgesOrNoFeatures) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    for (const Dataset& data :
         {MakeSmallDataFor(model.task(), 40, 8), MakeSmallDataFor(model.task(), 40, 0),
          MakeSmallDataFor(model.task(), 40, 70, 0), MakeSmallDataFor(model.task(), 3, 0)}) {
      const absl::StatusOr<TrainResult> outcome =
          trainer->Train(MakeTrainingRequest(model, method, data));
      ASSERT_TRUE(outcome.ok()) << outcome.status();
      EXPECT_FALSE(outcome->curves.at("loss").empty());
    }
  });
}

TEST_P(ContractTest, DiffersFromVanillaAtItsDefaults) {
  const auto trainer = Open(device());
  const MethodSpec vanilla = Vanilla();
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    if (method.description.name == vanilla.description.name) return;
    // Dropout is off, or merely drawing other masks would pass. A method may fall back on vanilla
    // when validation says so, and so gets several tries.
    const auto losses = [&](const MethodSpec& used, int64_t seed) {
      TrainingRequest request = MakeTrainingRequest(model, used);
      request.settings = WithoutDropout(request.settings);
      request.settings["epochs"] =
          int64_t{model.GetLoader().batch_kind == BatchKind::kFullGraph ? 30 : 5};
      request.seed = seed;
      return CopyToDevice(trainer->Train(request).value().curves.at("loss"), at::kCPU).slice(0, -5);
    };
    bool differs = false;
    for (int64_t seed = 0; seed < 20 && !differs; ++seed)
      differs = !IsClose(losses(method, seed), losses(vanilla, seed));
    EXPECT_TRUE(differs);
  });
}

void ExpectNeutralEqualsVanilla(c10::Device device, const ModelSpec& model,
                                const MethodSpec& method) {
  if (method.neutral.empty()) return;
  const Dataset data = MakeSmallDataFor(model.task());
  const Task task = {DeviceData(data, device, model.needs_full_graph()), model,
                     WithoutDropout(GetDefaultSettings(model, method, method.neutral)),
                     SelectExamples(data.given_splits[0].train, data)};
  const TrainState neutral(task);
  const TrainState vanilla(task);
  const bool is_full_batch = neutral.loader().full_batch() != nullptr;
  // Biases start at zero, where a misplaced one would go unseen.
  for (const TrainState* state : {&neutral, &vanilla}) {
    const at::Tensor& flat = state->parameters().flat();
    if (is_full_batch) flat.add_(Iota(flat.numel()).sin().to(device), 0.1);
  }
  ExpectSameWithGradients(ComputeFirstLoss(method, neutral), neutral.parameters().tensors(),
                          ComputeFirstLoss(Vanilla(), vanilla), vanilla.parameters().tensors(),
                          is_full_batch ? 2e-5 : 1e-3);
}

TEST_P(ContractTest, EqualsVanillaAtItsNeutralSetting) {
  ForEachCell([](const ModelSpec& model, const MethodSpec& method) {
    Execute([&] { ExpectNeutralEqualsVanilla(device(), model, method); });
  });
}

// Calls `check` on each model that has the backbone options, with those switched on in its
// defaults, and each method that fits the plain model.
template <class Check>
void ForEachBackboneCell(const Check& check) {
  const std::vector<Settings> variants = {
      {{"norm", "batch"}, {"residual", true}, {"classifier", "linear"}},
      {{"norm", "layer"}, {"residual", true}, {"classifier", "linear"}, {"input_projection", true}},
      {{"norm", "batch"}, {"input_projection", true}}};
  for (const ModelSpec& plain : ListTestModels()) {
    if (!std::ranges::contains(plain.description.options, "input_projection", &Option::name))
      continue;
    for (const Settings& variant : variants) {
      ModelSpec model = plain;
      for (const auto& [name, value] : variant)
        GetOption(model.description, name).default_value = value;
      for (const MethodSpec& method : GetMethodSpecs()) {
        if (!CheckCompatible(plain, method).ok()) continue;
        SCOPED_TRACE(model.description.name + " with " + method.description.name + " and " +
                     testing::PrintToString(variant));
        check(model, method);
      }
    }
  }
}

TEST_P(ContractTest, TrainsRepeatablyWithTheBackboneOptions) {
  const auto trainer = Open(device());
  ForEachBackboneCell([&](const ModelSpec& model, const MethodSpec& method) {
    // Large enough for several chunks of column sums.
    TrainingRequest request =
        MakeTrainingRequest(model, method, MakeSmallDataFor(model.task(), 300, 600));
    request.settings["epochs"] = int64_t{4};
    request.settings["hidden"] = int64_t{8};
    const absl::StatusOr<TrainResult> alone = trainer->Train(request);
    ASSERT_TRUE(alone.ok()) << alone.status();
    EXPECT_FALSE(alone->curves.at("loss").empty());
    const std::atomic<int> cores = 2;
    const ScopedThreadCount thread_count_scope(cores);
    EXPECT_EQ(trainer->Train(request).value(), *alone);
  });
}

TEST_P(ContractTest, EqualsVanillaAtItsNeutralSettingWithTheBackboneOptions) {
  ForEachBackboneCell([](const ModelSpec& model, const MethodSpec& method) {
    Execute([&] { ExpectNeutralEqualsVanilla(device(), model, method); });
  });
}

// One example in ten is of class 1, and its first feature says so.
Dataset MakeSkewedData(TaskKind task) {
  Dataset data = MakeSmallDataFor(task, 300, 300);
  data.classes = 2;
  std::vector<float> features;
  for (int32_t example = 0; example < data.examples(); ++example) {
    data.labels[example] = example % 10 == 0 ? 1 : 0;
    const int32_t node_count =
        task == TaskKind::kNodes ? 1 : data.graph_starts[example + 1] - data.graph_starts[example];
    for (int32_t node = 0; node < node_count; ++node)
      features.insert(features.end(), {static_cast<float>(data.labels[example]), 1});
  }
  data.features = DenseFeatures{2, std::move(features)};
  return data;
}

// If weights multiply the examples' losses, then scaling all of them by s gives a + s * b, where b
// is a sum of losses and so is positive. A weight used as a probability makes b negative once the
// network has learned.
TEST_P(ContractTest, ClassWeightsMultiplyEachExamplesLoss) {
  ForEachCell([](const ModelSpec& model, const MethodSpec& method) {
    if (method.procedure != nullptr || &model != &ListTestModels().front()) return;
    Execute([&] {
      const Dataset data = MakeSkewedData(model.task());
      // GraphMix's own loss is that of its twin.
      const Settings changes = {{"epochs", int64_t{100}}, {"twin_share", 1.0}};
      const TrainState state(
          {.data = DeviceData(data, device()),
           .model = model,
           .settings = WithoutDropout(GetDefaultSettings(model, method, changes)),
           .training = SelectExamples(data.given_splits[0].train, data),
           .metric = Metric::kBalancedAccuracy});
      SupervisedMethod supervised;
      ASSERT_TRUE(Fit(state, supervised, {.is_auxiliary = true}).ok());
      const at::Tensor& weights = state.loader().full_batch()->targets.sample_weights;
      const at::Tensor class_weights = weights.clone();
      const auto compute_loss = [&](double scale) {
        weights.copy_(class_weights.mul(scale));
        return ComputeFirstLoss(method, state).item<double>();
      };
      const double slope = compute_loss(2) - compute_loss(1);
      EXPECT_GT(slope, 0);
      EXPECT_NEAR(compute_loss(4) - compute_loss(2), 2 * slope, 0.01 * slope + 1e-5);
    });
  });
}

TEST_P(ContractTest, KeepsItsLossNonNegativeOnSkewedData) {
  const auto trainer = Open(device());
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    if (&model != &ListTestModels().front() && model.task() == TaskKind::kNodes) return;
    TrainingRequest request = MakeTrainingRequest(model, method, MakeSkewedData(model.task()));
    if (model.task() == TaskKind::kNodes) request.settings["epochs"] = int64_t{100};
    request.metric = Metric::kBalancedAccuracy;
    EXPECT_THAT(trainer->Train(request).value().curves.at("loss"), testing::Each(testing::Ge(0)));
  });
}

// Equal first weights, masks and proposals leave only rounding between the devices. A graph that
// replayed one mask would show from the third epoch on.
TEST_P(ContractTest, FollowsTheCpusLossCurve) {
  if (device().is_cpu()) GTEST_SKIP() << "the CPU is the reference";
  const auto trainer = Open(device());
  const auto cpu = Open(at::kCPU);
  ForEachCell([&](const ModelSpec& model, const MethodSpec& method) {
    const TrainResult outcome = trainer->Train(MakeTrainingRequest(model, method)).value();
    const TrainResult expected = cpu->Train(MakeTrainingRequest(model, method)).value();
    EXPECT_EQ(outcome.curves.at("epoch"), expected.curves.at("epoch"));
    // A procedure may draw a graph from its own weights, where rounding soon flips an edge.
    const auto compared = [&](std::vector<float> losses) {
      if (method.procedure != nullptr) losses.resize(4);
      // An epoch is then many steps, and maxima, sorting and batch norm amplify rounding.
      if (model.GetLoader().batch_kind != BatchKind::kFullGraph) losses.resize(1);
      return losses;
    };
    EXPECT_THAT(compared(outcome.curves.at("loss")),
                testing::Pointwise(testing::FloatNear(1e-3), compared(expected.curves.at("loss"))));
  });
}

}  // namespace

}  // namespace augbench
