// What a model, a loader or a method declares to the registry: its options, its capabilities or
// requirements, and its costs.

#ifndef GNN_SPEC_SPEC_H_
#define GNN_SPEC_SPEC_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gnn/base/settings.h"
#include "gnn/data/data_size.h"
#include "gnn/data/dataset.h"

namespace augbench {

class DataLoader;
class Method;
class Model;
class Transform;
struct Checkpoint;
struct FitResult;
struct LoaderContext;
struct MethodContext;
struct ModelContext;
struct Task;

// What one training step sees.
enum class BatchKind : uint8_t {
  kFullGraph,
  kNeighbors,  // some training nodes and their sampled neighbors
  kSubgraph,   // a sampled subgraph
  kGraphs,     // some graphs of a set
};

inline const std::vector<BatchKind> kNodeBatchKinds = {BatchKind::kFullGraph, BatchKind::kNeighbors,
                                                       BatchKind::kSubgraph};
inline const std::vector<BatchKind> kAllBatchKinds = {BatchKind::kFullGraph, BatchKind::kNeighbors,
                                                      BatchKind::kSubgraph, BatchKind::kGraphs};

// The size of a typical training step.
struct StepSize {
  double row_count = 0;        // nodes that the first layer computes
  double input_row_count = 0;  // nodes whose features are gathered
  double fraction = 1;         // of the examples, that the step trains on
};

// How a model or a method departs from one pass of a plain network in time and memory.
struct ResourceEstimate {
  double width_factor = 1;          // of the hidden layers, over `hidden`
  double pass_count = 1;            // forward passes whose activations are held at once
  double extra_floats = 0;          // at the run's peak
  double extra_row_operations = 0;  // per node and epoch; for a non-neural model, per run
  // In layer-wise inference: the width of messages over that of a layer's output, and whether
  // every layer's output is kept.
  double message_width_factor = 1;
  bool keeps_every_layer = false;
};

// `settings` are the resolved settings of the model and the method.
using ResourceEstimator = ResourceEstimate (*)(const Settings& settings, const DataSize& size,
                                               const StepSize& step);

// A run in several phases, each a call of Fit.
using Procedure = absl::StatusOr<FitResult> (*)(const Task&);

struct LoaderSpec {
  Description description;
  BatchKind batch_kind = BatchKind::kFullGraph;
  std::unique_ptr<DataLoader> (*create)(const LoaderContext&) = nullptr;
  // Null if a step sees the full graph.
  StepSize (*estimate_step)(const Settings&, const DataSize&) = nullptr;
  Settings smoke_settings;  // that shorten its setup, under the preset `smoke`
};

// A name may stand for one model on nodes and another on graphs.
struct ModelSpec {
  // The loader that the setting `loader` names, or else the first.
  const LoaderSpec& GetLoader(const Settings& settings = {}) const;
  TaskKind task() const {
    return GetLoader().batch_kind == BatchKind::kGraphs ? TaskKind::kGraphs : TaskKind::kNodes;
  }
  // Whether training needs the whole graph and its features on the device.
  bool needs_full_graph() const { return task() == TaskKind::kNodes && !is_inductive; }

  // Whether the features are scaled by the statistics of the training examples alone.
  bool refits_scaling() const { return is_inductive && is_neural; }

  Description description;  // with the options of its loaders
  std::unique_ptr<Model> (*create)(const ModelContext&) = nullptr;
  std::vector<const LoaderSpec*> loaders;
  // Set if the model trains itself. It then takes no augmentation.
  Procedure procedure = nullptr;

  // For a model that is not neural and can be saved: the logits of all examples, row by row.
  absl::StatusOr<std::vector<float>> (*predict)(const Checkpoint&, const Inputs&,
                                                const Settings&) = nullptr;

  // If not, its cost is that of a kernel over all pairs of graphs, unless it estimates its own.
  bool is_neural = true;
  bool uses_edges = true;
  // Whether all message passing goes through ForwardContext::Convolve, with a linear projection and
  // on any blocks, so that a method can work between the layers.
  bool has_layer_hooks = true;
  // Whether training sees nothing of the held-out examples. On nodes, the model must then be a
  // LayerwiseModel.
  bool is_inductive = false;
  ResourceEstimator estimate_resources = nullptr;
};

// A transform that a method applies to each batch.
struct TransformSpec {
  std::unique_ptr<Transform> (*create)(const Settings&) = nullptr;
  // In a composed method, the name of its part. It labels the part's random stream, and prefixes
  // those of its options that another part has too.
  std::string part_name;
};

// A method is any transforms, followed by a loss, a procedure, or the supervised loss if it has
// neither.
struct MethodSpec {
  bool is_transform() const {
    return !transforms.empty() && create == nullptr && procedure == nullptr;
  }
  bool augments() const { return !transforms.empty() || create != nullptr || procedure != nullptr; }

  Description description;
  std::vector<TransformSpec> transforms;
  std::unique_ptr<Method> (*create)(const MethodContext&) = nullptr;
  Procedure procedure = nullptr;
  // Settings, if there are any, at which the loss is the supervised one. The contract test checks
  // it.
  Settings neutral;

  std::vector<BatchKind> batch_kinds = {BatchKind::kFullGraph};  // that it can train on
  bool supports_multi_label = false;
  bool needs_edges = true;        // see ModelSpec::uses_edges
  bool needs_layer_hooks = true;  // see ModelSpec::has_layer_hooks
  bool edits_edges = false;       // if so, it needs an undirected graph without weights
  bool masks_edges = false;
  bool samples_own_graph = false;  // if so, its loss ignores the batch's edge mask
  // If null, a method that augments is taken to hold two forward passes.
  ResourceEstimator estimate_resources = nullptr;
};

// Each says why not, if the method cannot train the model under those settings, or the two cannot
// train on the data.
absl::Status CheckCompatible(const ModelSpec& model, const MethodSpec& method,
                             const Settings& settings = {});
absl::Status CheckCompatible(const ModelSpec& model, const MethodSpec& method,
                             const Settings& settings, const Dataset& data);

// For the `create` fields.
template <class Concrete>
std::unique_ptr<Model> CreateModel(const ModelContext& context) {
  return std::make_unique<Concrete>(context);
}
template <class Concrete>
std::unique_ptr<DataLoader> CreateLoader(const LoaderContext& context) {
  return std::make_unique<Concrete>(context);
}
template <class Concrete>
std::unique_ptr<Method> CreateMethod(const MethodContext& context) {
  return std::make_unique<Concrete>(context);
}
template <class Concrete>
std::unique_ptr<Transform> CreateTransform(const Settings& settings) {
  return std::make_unique<Concrete>(settings);
}

}  // namespace augbench

#endif  // GNN_SPEC_SPEC_H_
