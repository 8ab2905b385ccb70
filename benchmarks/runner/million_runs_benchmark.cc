// Fills a store with fake results for every run of a grid, so that resuming and reporting can be
// timed at the size of a full protocol. It trains nothing.
//
//   million_runs_benchmark GRID DB

#include <cstdint>
#include <iostream>
#include <random>
#include <utility>
#include <vector>

#include "benchmarks/grid/selection.h"
#include "benchmarks/runner/plan.h"
#include "benchmarks/training/registry.h"
#include "datasets/load.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

TrainResult MakeFakeTrainResult(int64_t epochs, std::mt19937& random) {
  std::normal_distribution<double> score(80, 1);
  TrainResult outcome = {
      .validation = score(random), .test = score(random), .best_epoch = 1, .epochs = epochs};
  for (int64_t epoch = 1; epoch <= epochs; ++epoch) {
    outcome.curves["epoch"].push_back(static_cast<float>(epoch));
  }
  outcome.curves["loss"].assign(epochs, 1);
  outcome.curves["validation"].assign(epochs, static_cast<float>(outcome.validation));
  return outcome;
}

absl::Status FillStore(const char* grid, const char* db) {
  constexpr size_t kBatch = 10'000;
  ASSIGN_OR_RETURN(std::vector<ExperimentConfig> cells,
                   SelectCells({.grid = grid}, {GetModelSpecs(), GetMethodSpecs()}));
  const auto load = [](const std::string& name) { return LoadDataset(name); };
  ASSIGN_OR_RETURN(const Plan plan,
                   MakePlan(std::move(cells), {.load = load, .results_version = kResultsVersion}));
  if (std::filesystem::exists(db))
    return AnnotateStatus(db, absl::AlreadyExistsError("synthetic runs need a new store"));
  ASSIGN_OR_RETURN(Store store, Store::OpenForWriting(db));
  std::mt19937 random(0);  // NOLINT(bugprone-random-generator-seed): the same store every time
  std::vector<RunRecord> batch;
  for (const PlannedCell& cell : plan.cells) {
    for (const PlannedRun& run : cell.runs) {
      RunRecord& record = batch.emplace_back(MakeRunRecord(cell, run));
      record.outcome = MakeFakeTrainResult(GetInt(record.model_settings, "epochs"), random);
      record.train_seconds = 1;
      record.build = "made up";
      if (batch.size() == kBatch) RETURN_IF_ERROR(store.PutRuns(std::exchange(batch, {})));
    }
  }
  return store.PutRuns(batch);
}

}  // namespace
}  // namespace augbench

int main(int argc, char** argv) {
  const absl::Status status = argc == 3 ? augbench::FillStore(argv[1], argv[2])
                                        : absl::InvalidArgumentError("expected GRID and DB");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 2;
}
