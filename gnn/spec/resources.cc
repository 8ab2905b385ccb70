#include "gnn/spec/resources.h"

#include <algorithm>

#include "gnn/spec/config.h"

namespace augbench {

namespace {

constexpr double kFloatBytes = 4;

struct RunShape {
  double width() const { return hidden * model.width_factor; }

  BatchKind batch_kind;
  double layers;
  double hidden;
  StepSize step;
  ResourceEstimate model;
  ResourceEstimate method;
};

RunShape GetRunShape(const Workload& workload) {
  const auto& [model, method, settings, size] = workload;
  const LoaderSpec& loader = model.GetLoader(settings);
  const auto config = ReadConfig<ModelConfig>(settings);
  RunShape run = {.batch_kind = loader.batch_kind,
                  .layers = static_cast<double>(config.layers),
                  .hidden = static_cast<double>(config.hidden),
                  .step = {size.nodes, size.nodes},
                  .method = {.pass_count = method.augments() ? 2.0 : 1.0}};
  if (loader.estimate_step != nullptr) {
    const StepSize step = loader.estimate_step(settings, size);
    run.step = {std::min(step.row_count, size.nodes), std::min(step.input_row_count, size.nodes),
                std::min(step.fraction, 1.0)};
  }
  if (model.estimate_resources != nullptr)
    run.model = model.estimate_resources(settings, size, run.step);
  if (method.estimate_resources != nullptr)
    run.method = method.estimate_resources(settings, size, run.step);
  return run;
}

bool HasDenseFeatures(const DataSize& size) {
  return size.feature_entries >= size.nodes * size.features;
}

// Inference over all nodes holds two matrices at a depth of two, and four from four on.
double EstimateInferenceFloats(const RunShape& run, const DataSize& size) {
  // Each layer's output for the held-out nodes, of which there are taken to be a quarter.
  const double kept_layers = run.model.keeps_every_layer ? run.layers / 2 : 0;
  const double matrices = std::clamp(run.layers + 0.5, 2.5, 4.0) * run.model.message_width_factor;
  return ((matrices + kept_layers) * run.width() + size.classes) * size.nodes;
}

double EstimateActivationFloats(const RunShape& run, const DataSize& size) {
  const double passes = run.model.pass_count * run.method.pass_count;
  const double row_floats = passes * ((5 + 1.3 * run.layers) * run.width() + 4 * size.classes);
  if (run.batch_kind == BatchKind::kFullGraph) {
    // With few labels, a run copies the part of sparse features that it reads, and its transpose.
    const double pruned = HasDenseFeatures(size) ? 0 : 4 * size.feature_entries;
    return row_floats * size.nodes +
           passes * (2 + run.model.width_factor * run.layers) * size.edges + pruned;
  }
  if (run.batch_kind == BatchKind::kGraphs)
    return 2 * row_floats * (run.step.row_count + size.largest_graph);
  // A sampled layer has two halves of `hidden` each.
  return 2 * row_floats * run.step.row_count + 2 * size.features * run.step.input_row_count +
         EstimateInferenceFloats(run, size);
}

double CountGcnOperations(double layers, double width, const DataSize& size) {
  // Operations for each column: per sparse entry, per weight of a hidden layer, and per hidden
  // activation. Fitted to depths of 2 to 16 on six graphs.
  constexpr double kPerEntry = 0.5;
  constexpr double kPerWeight = 0.75;
  constexpr double kPerActivation = 22;
  return width * (kPerEntry * (size.feature_entries + layers * (size.edges + size.nodes)) +
                  size.nodes * (kPerWeight * std::max(layers - 2, 0.0) * width +
                                kPerActivation * (layers - 1)));
}

// A model's cost compares its defaults with those of `gcn`.
double EstimateFullBatchOperations(const Workload& workload, const RunShape& run) {
  Workload at_defaults = {workload.model, workload.method, {}, workload.size};
  for (const Option& option : workload.model.description.options)
    at_defaults.settings[option.name] = option.default_value;
  const RunShape defaults = GetRunShape(at_defaults);
  const ModelConfig gcn;
  return workload.model.description.cost *
             CountGcnOperations(static_cast<double>(gcn.layers), static_cast<double>(gcn.hidden),
                                workload.size) *
             CountGcnOperations(run.layers, run.width(), workload.size) /
             CountGcnOperations(defaults.layers, defaults.width(), workload.size) +
         run.model.extra_row_operations * workload.size.nodes;
}

// An epoch of mini-batches and its validation, which on one graph reaches most nodes.
double EstimateMiniBatchOperations(const Workload& workload, const RunShape& run) {
  constexpr double kTrainingFraction = 0.7;
  constexpr double kPassesPerStep = 3;  // forward, and the gradients of inputs and of weights
  const DataSize& size = workload.size;
  double row_operations = workload.model.description.cost * run.hidden *
                          (size.features + run.layers * (run.hidden + size.edges / size.nodes));
  double validation_rows = size.nodes;
  if (run.batch_kind == BatchKind::kGraphs) {
    row_operations =
        0.6 * row_operations + run.model.extra_row_operations;  // fitted to `gin` on NCI1
    validation_rows /= 10;
  } else {
    row_operations += run.model.extra_row_operations / (kPassesPerStep + 1);
  }
  double steps = kTrainingFraction / run.step.fraction;
  if (const int64_t limit = ReadConfig<MiniBatchConfig>(workload.settings).batches; limit > 0)
    steps = std::min(steps, static_cast<double>(limit));
  return row_operations * (kPassesPerStep * steps * run.step.row_count + validation_rows);
}

}  // namespace

PeakMemory EstimatePeakMemory(const Workload& workload) {
  const RunShape run = GetRunShape(workload);
  const DataSize& size = workload.size;
  const bool has_full_graph = workload.model.needs_full_graph();
  // The full graph on a device adds sparse matrices and their transposes to the data itself.
  const double entry_bytes = HasDenseFeatures(size) ? kFloatBytes : has_full_graph ? 24 : 8;
  PeakMemory bytes = {.shared = (has_full_graph ? 40 : 4) * size.edges +
                                entry_bytes * size.feature_entries + 20 * size.nodes};
  if (!workload.model.is_neural) {
    // Up to five Gram matrices with the sums that they are made from, and the SVM's own.
    const double pair_count =
        workload.model.estimate_resources == nullptr ? size.graphs * size.graphs : 0;
    bytes.shared += 24 * pair_count;
    bytes.host = kFloatBytes * (4 * pair_count + run.model.extra_floats);
    return bytes;
  }
  // A node sampler holds its graph, and counts per edge and node.
  if (run.batch_kind == BatchKind::kNeighbors || run.batch_kind == BatchKind::kSubgraph)
    bytes.host = kFloatBytes * (2 * size.edges + 50 * size.nodes);
  bytes.device = kFloatBytes * (EstimateActivationFloats(run, size) + run.model.extra_floats +
                                run.method.extra_floats);
  return bytes;
}

double EstimateRunSeconds(const Workload& workload) {
  // Fitted to plain epochs of `gcn` on Cora (0.28 ms) and Computers (11 ms), on an AVX-512 core.
  constexpr double kSecondsPerOperation = 5e-11;
  constexpr double kSecondsPerGraphPair = 1e-7;
  // Runs that stop early take about this many times their patience.
  constexpr int64_t kEpochsPerPatience = 3;

  const RunShape run = GetRunShape(workload);
  const DataSize& size = workload.size;
  if (!workload.model.is_neural && workload.model.estimate_resources != nullptr)
    return kSecondsPerOperation * run.model.extra_row_operations * size.nodes;
  if (!workload.model.is_neural)
    return workload.model.description.cost * kSecondsPerGraphPair * size.graphs * size.graphs;
  const auto train = ReadConfig<TrainConfig>(workload.settings);
  const int64_t epochs = train.patience > 0
                             ? std::min(train.epochs, kEpochsPerPatience * train.patience)
                             : train.epochs;
  // On a set of graphs no method adds much to the model's own work.
  const double method_cost =
      run.batch_kind == BatchKind::kGraphs ? 1 : workload.method.description.cost;
  const double operations = run.batch_kind == BatchKind::kFullGraph
                                ? EstimateFullBatchOperations(workload, run)
                                : EstimateMiniBatchOperations(workload, run);
  return method_cost * static_cast<double>(epochs) * kSecondsPerOperation * operations;
}

}  // namespace augbench
