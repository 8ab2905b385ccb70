#ifndef BENCHMARKS_RUNNER_EPOCH_TIMING_H_
#define BENCHMARKS_RUNNER_EPOCH_TIMING_H_

#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "benchmarks/grid/experiment_config.h"
#include "benchmarks/training/trainer.h"
#include "gnn/data/data_size.h"

namespace augbench {

// Returns the time of a monotonic clock.
double GetSteadySeconds();

// EstimateRunSeconds for one epoch, or for the whole run of a model that has no epochs.
double EstimateEpochSeconds(ExperimentConfig cell, const DataSize& size);

// Measures an epoch of `cell`, which must have epochs, as the difference between a short and a long
// run. That cancels the setup. It takes about `seconds`, or four epochs if those are longer.
absl::StatusOr<double> MeasureEpochSeconds(const ExperimentConfig& cell,
                                           const std::shared_ptr<const Dataset>& data,
                                           double seconds, Trainer& trainer,
                                           absl::FunctionRef<double()> clock = GetSteadySeconds);

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_EPOCH_TIMING_H_
