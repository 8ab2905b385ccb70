// Compares the epoch times of the ten most time-consuming workloads with their roofline bounds, as
// tab-separated rows.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

#include "absl/strings/str_format.h"
#include "benchmarks/runner/data_size.h"
#include "benchmarks/runner/epoch_timing.h"
#include "benchmarks/speed/peaks.h"
#include "benchmarks/speed/workloads.h"
#include "benchmarks/training/trainer.h"
#include "datasets/load.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

constexpr size_t kReportedCount = 10;
constexpr double kTimingSeconds = 8;

struct EpochTiming {
  double seconds;
  double roofline_seconds;
  double estimated_seconds;
};

absl::StatusOr<EpochTiming> TimeEpoch(const ExperimentConfig& cell, const Roofline& roofline,
                                      Trainer& trainer) {
  ASSIGN_OR_RETURN(Dataset loaded, LoadDataset(cell.dataset));
  const auto data = std::make_shared<const Dataset>(std::move(loaded));
  EpochTiming timing = {.estimated_seconds = EstimateEpochSeconds(cell, GetDataSize(*data))};
  ASSIGN_OR_RETURN(timing.seconds, MeasureEpochSeconds(cell, data, kTimingSeconds, trainer));
  double roofline_clock = 0;
  const WorkMeter meter(
      [&](const Work& work) { roofline_clock += roofline.ComputeRooflineSeconds(work); });
  ASSIGN_OR_RETURN(
      timing.roofline_seconds,
      MeasureEpochSeconds(cell, data, kTimingSeconds / 4, trainer, [&] { return roofline_clock; }));
  return timing;
}

absl::Status Main() {
  ASSIGN_OR_RETURN(const auto trainers, OpenTrainers("cpu"));
  const Roofline roofline = Roofline::Measure();
  ASSIGN_OR_RETURN(std::vector<TrainingWorkload> workloads, ListWorkloads());
  // The graph kernels have no epochs, and take a small part of their table's time.
  std::erase_if(workloads, [](const TrainingWorkload& workload) {
    return !workload.heaviest.model->is_neural;
  });
  const auto name = [](const TrainingWorkload& workload) {
    const ExperimentConfig& cell = workload.heaviest;
    return absl::StrFormat("%s\t%s\t%s\t%d", cell.dataset, cell.model->description.name,
                           cell.method->description.name, GetInt(cell.model_settings, "layers"));
  };
  // Each measurement corrects an estimate and so the ranking, until the top ten are all measured.
  std::map<std::string, EpochTiming> epochs;
  const size_t reported_count = std::min(kReportedCount, workloads.size());
  for (size_t rank = 0; RankByTimeFraction(workloads), rank < reported_count;) {
    TrainingWorkload& workload = workloads[rank++];
    if (epochs.contains(name(workload))) continue;
    ASSIGN_OR_RETURN(const EpochTiming epoch,
                     TimeEpoch(workload.heaviest, roofline, *trainers.front()));
    epochs[name(workload)] = epoch;
    workload.correction = epoch.seconds / epoch.estimated_seconds;
    rank = 0;
  }

  std::cout << "Data\tModel\tMethod\tLayers\tShare\tms/epoch\tFloor\tRatio\n";
  for (const TrainingWorkload& workload : std::span(workloads).first(reported_count)) {
    const EpochTiming& epoch = epochs[name(workload)];
    absl::PrintF("%s\t%.1f%%\t%.2f\t%.2f\t%.1f\n", name(workload), 100 * workload.time_fraction,
                 1e3 * epoch.seconds, 1e3 * epoch.roofline_seconds,
                 epoch.seconds / epoch.roofline_seconds);
  }
  absl::FPrintF(
      stderr, "Peaks: %.0f GFLOP/s; reading 256 KB, 8 MB and 256 MB at %.0f, %.0f and %.0f GB/s\n",
      roofline.flops_per_second() / 1e9, roofline.GetBandwidth(256 << 10) / 1e9,
      roofline.GetBandwidth(8 << 20) / 1e9, roofline.GetBandwidth(256 << 20) / 1e9);
  return absl::OkStatus();
}

}  // namespace
}  // namespace augbench

int main() {
  const absl::Status status = augbench::Main();
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
