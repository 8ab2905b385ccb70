// Training and inference on one device, behind an interface that does not depend on libtorch.

#ifndef BENCHMARKS_TRAINING_TRAINER_H_
#define BENCHMARKS_TRAINING_TRAINER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gnn/base/settings.h"
#include "gnn/base/status.h"
#include "gnn/data/checkpoint.h"
#include "gnn/data/dataset.h"
#include "gnn/data/metric.h"
#include "gnn/data/train_result.h"
#include "gnn/spec/spec.h"

namespace augbench {

struct TrainingRequest {
  std::shared_ptr<const Dataset> data;
  Split split;
  const ModelSpec* model = nullptr;
  const MethodSpec* method = nullptr;
  Settings settings;  // resolved: every option of the model and of the method
  int64_t seed = 0;
  Metric metric = Metric::kAccuracy;
  std::stop_token stop_token;  // on request, the run fails with Cancelled
};

// A run's result, its weights, and its logits for some examples.
struct Prediction {
  TrainResult outcome;
  std::vector<float> logits;  // a row of the data's classes per example
  Checkpoint checkpoint;
};

struct InferenceRequest {
  std::shared_ptr<const Dataset> data;  // with its features scaled as in training
  const ModelSpec* model = nullptr;
  Settings settings;
  const Checkpoint* checkpoint = nullptr;
  bool with_embeddings = false;
};

// Each has a row for every example.
struct Inference {
  std::vector<float> logits;
  std::vector<float> embeddings;
};

// Trains on one device: the CPU as a whole, or one GPU.
class Trainer {
 public:
  virtual ~Trainer() = default;

  // The processor and instruction set, or the GPU's name.
  virtual std::string hardware() const = 0;

  // The maximum useful number of concurrent Train calls with `cores` CPU cores.
  virtual int GetMaxConcurrentRuns(int cores) const = 0;

  // Thread-safe. Calls with the same `data` share its copy on the device, which is kept until the
  // caller releases `data`. Returns ResourceExhausted if memory ran out, in which case the
  // request may succeed with fewer concurrent runs. On the CPU it uses the thread's
  // ScopedThreadCount.
  absl::StatusOr<TrainResult> Train(const TrainingRequest& request) {
    ASSIGN_OR_RETURN(Prediction prediction, Predict(request, {}));
    return std::move(prediction.outcome);
  }

  // The same run, which then also classifies `examples`.
  virtual absl::StatusOr<Prediction> Predict(const TrainingRequest& request,
                                             std::span<const int32_t> examples) = 0;

  // Applies saved weights, without training.
  virtual absl::StatusOr<Inference> Infer(const InferenceRequest& request) = 0;
};

// For "cpu" returns one trainer, for "cuda" one per visible GPU; or says why there is none.
absl::StatusOr<std::vector<std::unique_ptr<Trainer>>> OpenTrainers(std::string_view device);

}  // namespace augbench

#endif  // BENCHMARKS_TRAINING_TRAINER_H_
