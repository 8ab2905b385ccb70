// For tests that walk the registry.

#ifndef BENCHMARKS_TRAINING_TEST_CELLS_H_
#define BENCHMARKS_TRAINING_TEST_CELLS_H_

#include <memory>
#include <utility>
#include <vector>

#include "augment/dropedge.h"
#include "augment/feature_mask.h"
#include "benchmarks/training/registry.h"
#include "benchmarks/training/trainer.h"
#include "gnn/spec/compose.h"
#include "gnn/testing/test_run.h"
#include "gtest/gtest.h"

namespace augbench {

// The neural models. Kernel methods, which have no seed and no curves, have tests of their own. A
// model with a choice of loaders comes once for each, under a name such as "gcn on neighbor".
inline const std::vector<ModelSpec>& ListTestModels() {
  static const std::vector<ModelSpec> kModels = [] {
    std::vector<ModelSpec> models;
    for (const ModelSpec& model : GetModelSpecs()) {
      if (!model.is_neural) continue;
      for (const LoaderSpec* loader : model.loaders) {
        models.emplace_back(model).loaders = {loader};
        if (loader != model.loaders.front())
          models.back().description.name += " on " + loader->description.name;
      }
    }
    return models;
  }();
  return kModels;
}

// Calls `check` on each model with each method that fits it. The first model, and GIN, also get
// each method composed with an edge transform and a feature transform.
template <class Check>
void ForEachCell(const Check& check) {
  const auto check_if_compatible = [&](const ModelSpec& model, const MethodSpec& method) {
    if (!CheckCompatible(model, method).ok()) return;
    SCOPED_TRACE(model.description.name + " with " + method.description.name +
                 (model.task() == TaskKind::kGraphs ? " on graphs" : ""));
    check(model, method);
  };
  const MethodSpec edge_transform = DropEdge();
  const MethodSpec feature_transform = FeatureMask();
  for (const ModelSpec& model : ListTestModels()) {
    for (const MethodSpec& method : GetMethodSpecs()) {
      check_if_compatible(model, method);
      const bool composes = &model == &ListTestModels().front() || model.description.name == "gin";
      if (!composes || method.description.name == "dropedge" ||
          method.description.name == "feature_mask")
        continue;
      const auto composed = ComposeMethods({{&edge_transform, &feature_transform, &method}});
      if (composed.ok()) check_if_compatible(model, *composed);
    }
  }
}

inline std::unique_ptr<Trainer> Open(c10::Device device) {
  return std::move(OpenTrainers(device.is_cuda() ? "cuda" : "cpu").value().front());
}

// A short run on the data's own split, of several steps an epoch if it has mini-batches.
inline TrainingRequest MakeTrainingRequest(const ModelSpec& model, const MethodSpec& method,
                                           Dataset data) {
  Split split = data.given_splits.at(0);
  Settings brief = {{"epochs", int64_t{12}}};
  if (model.GetLoader().batch_kind != BatchKind::kFullGraph) {
    const auto part = static_cast<int64_t>(split.train.size() / 2 + 1);
    brief = {{"epochs", int64_t{3}},
             {"hidden", int64_t{16}},
             {"batch_size", part},
             {"budget", part},
             {"coverage", 1.0}};
  }
  return {std::make_shared<Dataset>(std::move(data)), std::move(split), &model, &method,
          GetDefaultSettings(model, method, brief)};
}

inline TrainingRequest MakeTrainingRequest(const ModelSpec& model, const MethodSpec& method) {
  return MakeTrainingRequest(model, method, MakeSmallDataFor(model.task(), 90, 200));
}

}  // namespace augbench

#endif  // BENCHMARKS_TRAINING_TEST_CELLS_H_
