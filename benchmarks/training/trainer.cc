#include "benchmarks/training/trainer.h"

#include <algorithm>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "datasets/refit_scaling.h"
#include "gnn/base/status.h"
#include "gnn/data/jackknife.h"
#include "gnn/runtime/cuda.h"
#include "gnn/runtime/executor.h"
#include "gnn/runtime/processor.h"
#include "gnn/runtime/transfer.h"
#include "gnn/spec/degree_feature.h"
#include "gnn/train/inference.h"
#include "gnn/train/trainer.h"

namespace augbench {

namespace {

// The device's copies of the datasets that are in use. Thread-safe.
class DataCache {
 public:
  DeviceData Get(const std::shared_ptr<const Dataset>& data, c10::Device device,
                 bool copy_full_graph) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const Entry& entry) { return entry.host.expired(); });
    for (const Entry& entry : entries_) {
      if (entry.host.lock() == data && entry.has_full_graph == copy_full_graph) return entry.device;
    }
    return entries_.emplace_back(data, copy_full_graph, DeviceData(*data, device, copy_full_graph))
        .device;
  }

 private:
  struct Entry {
    std::weak_ptr<const Dataset> host;
    bool has_full_graph;
    DeviceData device;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;
};

// The request's data, with the features that its model is to read.
absl::StatusOr<std::shared_ptr<const Dataset>> PrepareFeatures(const TrainingRequest& request) {
  if (UsesOneHotDegrees(*request.data, request.settings))
    return std::make_shared<const Dataset>(EncodeDegreesOneHot(*request.data));
  if (request.model->refits_scaling()) return RefitScaling(request.data, request.split);
  return request.data;
}

// The only use of test labels, after training has ended.
absl::StatusOr<Prediction> Finish(absl::StatusOr<FitResult> trained, Metric metric,
                                  const Dataset& data, const Examples& test,
                                  std::span<const int32_t> examples) {
  RETURN_IF_ERROR(trained.status());
  const auto copy_logits = [&](std::span<const int32_t> rows) {
    return CopyToHost(trained->logits.index_select(
        0, CopyToDevice(std::vector(rows.begin(), rows.end()), trained->logits.device())));
  };
  TrainResult& outcome = trained->outcome;
  outcome.test = ScoreExamples(metric, trained->logits, test);
  if (std::vector<float> scores =
          ComputeJackknifeScores(metric, copy_logits(test.ids), data, test.ids, test.positive);
      !scores.empty())
    outcome.curves[kTestJackknife] = std::move(scores);
  return Prediction{std::move(outcome), copy_logits(examples), std::move(trained->checkpoint)};
}

class DeviceTrainer : public Trainer {
 public:
  DeviceTrainer(c10::Device device, std::string hardware)
      : executor_(device), hardware_(std::move(hardware)) {}

  std::string hardware() const override { return hardware_; }

  int GetMaxConcurrentRuns(int cores) const override {
    return executor_.device().is_cpu() ? cores : std::min(cores, Executor::kMaxGpuCallers);
  }

  absl::StatusOr<Prediction> Predict(const TrainingRequest& request,
                                     std::span<const int32_t> examples) override {
    RETURN_IF_ERROR(
        CheckCompatible(*request.model, *request.method, request.settings, *request.data));
    ASSIGN_OR_RETURN(const std::shared_ptr<const Dataset> data, PrepareFeatures(request));
    absl::StatusOr<Prediction> outcome;
    RETURN_IF_ERROR(executor_.Run([&] {
      const Dataset& host = *data;
      Task task = {.data = cache_.Get(data, executor_.device(), request.model->needs_full_graph()),
                   .model = *request.model,
                   .settings = request.settings,
                   .training = SelectExamples(request.split.train, host),
                   .seed = request.seed,
                   .metric = host.multi_label() ? Metric::kMicroF1 : request.metric,
                   .prediction_indices = request.split.test,
                   .stop_token = request.stop_token};
      task.validation = SelectHeldOutExamples(request.split.validation, host, task.training);
      task.prediction_indices.insert(task.prediction_indices.end(), examples.begin(),
                                     examples.end());
      outcome = Finish(augbench::Train(task, *request.method), task.metric, host,
                       SelectHeldOutExamples(request.split.test, host, task.training), examples);
    }));
    return outcome;
  }

  absl::StatusOr<Inference> Infer(const InferenceRequest& request) override {
    const ModelSpec& model = *request.model;
    if (request.with_embeddings && !model.is_neural)
      return absl::InvalidArgumentError(absl::StrCat(model.description.name, " has no embeddings"));
    if (model.predict != nullptr) {
      ASSIGN_OR_RETURN(std::vector<float> logits,
                       model.predict(*request.checkpoint, *request.data, request.settings));
      return Inference{std::move(logits)};
    }
    const std::shared_ptr<const Dataset> data =
        UsesOneHotDegrees(*request.data, request.settings)
            ? std::make_shared<const Dataset>(EncodeDegreesOneHot(*request.data))
            : request.data;
    const bool needs_full_graph =
        model.needs_full_graph() || (request.with_embeddings && model.task() == TaskKind::kNodes);
    const auto infer = [&]() -> absl::StatusOr<Inference> {
      ASSIGN_OR_RETURN(
          const ModelOutputs outputs,
          InferFromCheckpoint(cache_.Get(data, executor_.device(), needs_full_graph), model,
                              request.settings, *request.checkpoint, request.with_embeddings));
      return Inference{CopyToHost(outputs.logits), request.with_embeddings
                                                       ? CopyToHost(outputs.embeddings)
                                                       : std::vector<float>()};
    };
    absl::StatusOr<Inference> inference;
    RETURN_IF_ERROR(executor_.Run([&] { inference = infer(); }));
    return inference;
  }

 private:
  Executor executor_;
  std::string hardware_;
  DataCache cache_;
};

}  // namespace

absl::StatusOr<std::vector<std::unique_ptr<Trainer>>> OpenTrainers(std::string_view device) {
  std::vector<std::unique_ptr<Trainer>> trainers;
  if (device == "cpu") {
    LimitInstructionSet();
    trainers.push_back(std::make_unique<DeviceTrainer>(c10::kCPU, DescribeProcessor()));
  } else if (device == "cuda") {
    ASSIGN_OR_RETURN(const std::vector<std::string> names, ListGpuNames());
    for (const std::string& name : names) {
      const c10::Device gpu(c10::kCUDA, static_cast<c10::DeviceIndex>(trainers.size()));
      trainers.push_back(std::make_unique<DeviceTrainer>(gpu, name));
    }
  } else {
    return absl::InvalidArgumentError(
        absl::StrCat("unknown device '", device, "'; use cpu or cuda"));
  }
  return trainers;
}

}  // namespace augbench
