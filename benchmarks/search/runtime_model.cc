#include "benchmarks/search/runtime_model.h"

#include <algorithm>
#include <array>

#include "benchmarks/runner/epoch_timing.h"
#include "benchmarks/search/search_space.h"
#include "benchmarks/stats/cell_results.h"
#include "gnn/base/option_binder.h"
#include "gnn/spec/config.h"

namespace augbench {

namespace {

// From the most to the least specific. The last pools neural models under every method that does
// not set its own training length.
std::array<std::string, 3> ListKeys(const ExperimentConfig& config) {
  const bool is_typical =
      config.model->is_neural && !config.method->description.overrides.contains("epochs");
  return {GetCandidateKey(config), FormatArmName(config),
          is_typical ? "" : FormatArmName(config) + " "};
}

int64_t GetPatience(const ExperimentConfig& config) {
  return ReadConfig<TrainConfig>(config.model_settings).patience;
}

}  // namespace

void RuntimeModel::Averages::Add(const ExperimentConfig& config, double value) {
  for (const std::string& key : ListKeys(config)) {
    auto& [sum, count] = sums_and_counts_[key];
    sum += value;
    ++count;
  }
}

std::optional<double> RuntimeModel::Averages::Find(const ExperimentConfig& config) const {
  for (const std::string& key : ListKeys(config)) {
    if (const auto found = sums_and_counts_.find(key); found != sums_and_counts_.end())
      return found->second.first / static_cast<double>(found->second.second);
  }
  return std::nullopt;
}

void RuntimeModel::AddRun(const ExperimentConfig& config, const RunRecord& run) {
  const int64_t max_epochs = GetMaxEpochs(config.model_settings);
  const auto epochs =
      static_cast<double>(max_epochs > 0 ? std::max<int64_t>(run.outcome.epochs, 1) : 1);
  if (uses_measurements_)
    time_factors_.Add(config, run.train_seconds / epochs / GetReferenceEpochSeconds(config));
  if (max_epochs > 2 * GetPatience(config)) epochs_.Add(config, epochs);
}

double RuntimeModel::GetReferenceEpochSeconds(const ExperimentConfig& config) const {
  // The fixed cost of launching a layer's operations, which dominates on a small graph.
  constexpr double kOverheadSeconds = 1e-4;
  return kOverheadSeconds + augbench::EstimateEpochSeconds(config, size_);
}

double RuntimeModel::EstimateEpochSeconds(const ExperimentConfig& config) const {
  return time_factors_.Find(config).value_or(1) * GetReferenceEpochSeconds(config);
}

double RuntimeModel::EstimateSeconds(const ExperimentConfig& config) const {
  constexpr double kEpochsPerPatience = 4;
  auto epochs = static_cast<double>(std::max<int64_t>(GetMaxEpochs(config.model_settings), 1));
  if (const auto patience = static_cast<double>(GetPatience(config)); patience > 0) {
    const bool has_own_length = config.method->description.overrides.contains("epochs");
    epochs = std::min(epochs, epochs_.Find(config).value_or(
                                  has_own_length ? epochs : kEpochsPerPatience * patience));
  }
  return epochs * EstimateEpochSeconds(config);
}

}  // namespace augbench
