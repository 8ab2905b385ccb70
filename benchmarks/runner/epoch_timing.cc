#include "benchmarks/runner/epoch_timing.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include "benchmarks/runner/cost.h"
#include "benchmarks/runner/data_size.h"
#include "datasets/split.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

// Keeps every `stride`-th example of each part.
void SubsampleSplit(int64_t stride, Split& split) {
  for (std::vector<int32_t>* part : {&split.train, &split.validation, &split.test}) {
    int64_t position = 0;
    std::erase_if(*part, [&](int32_t /*example*/) { return position++ % stride != 0; });
  }
}

}  // namespace

double GetSteadySeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double EstimateEpochSeconds(ExperimentConfig cell, const DataSize& size) {
  cell.model_settings["epochs"] = int64_t{1};
  return EstimateRunSeconds(cell, size);
}

absl::StatusOr<double> MeasureEpochSeconds(const ExperimentConfig& cell,
                                           const std::shared_ptr<const Dataset>& data,
                                           double seconds, Trainer& trainer,
                                           absl::FunctionRef<double()> clock) {
  TrainingRequest request = {.data = data,
                             .model = cell.model,
                             .method = cell.method,
                             .settings = JoinSettings(cell.model_settings, cell.method_settings),
                             .metric = cell.metric.value_or(Metric::kAccuracy)};
  ASSIGN_OR_RETURN(request.split, MakeSplit(*data, cell.split, /*split_index=*/0));
  const int64_t max_epochs = GetInt(request.settings, "epochs");
  request.settings["patience"] = int64_t{0};

  // An epoch on a set of graphs takes time in proportion to their number.
  constexpr int64_t kMinTrainingGraphs = 200;
  int64_t stride = 1;
  if (data->task() == TaskKind::kGraphs) {
    stride = std::max<int64_t>(
        1, std::min(
               static_cast<int64_t>(10 * EstimateEpochSeconds(cell, GetDataSize(*data)) / seconds),
               std::ssize(request.split.train) / kMinTrainingGraphs));
    SubsampleSplit(stride, request.split);
  }

  const auto time_run = [&](int64_t epochs) -> absl::StatusOr<double> {
    request.settings["epochs"] = epochs;
    const double start = clock();
    RETURN_IF_ERROR(trainer.Train(request).status());
    return clock() - start;
  };
  RETURN_IF_ERROR(time_run(1).status());  // also prepares the data, for the later runs
  ASSIGN_OR_RETURN(const double short_seconds, time_run(1));
  for (int64_t extra_epochs = 1;; extra_epochs *= 4) {
    ASSIGN_OR_RETURN(const double long_seconds, time_run(1 + extra_epochs));
    const double difference = long_seconds - short_seconds;
    if (difference >= std::max(seconds / 4, short_seconds / 4) || extra_epochs >= max_epochs)
      return static_cast<double>(stride) * std::max(difference, 0.0) /
             static_cast<double>(extra_epochs);
  }
}

}  // namespace augbench
