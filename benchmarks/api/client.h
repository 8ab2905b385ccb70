// The public entry point of augbench. docs/cpp-api.md has an example.

#ifndef BENCHMARKS_API_CLIENT_H_
#define BENCHMARKS_API_CLIENT_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "benchmarks/diagnostics/results.h"
#include "benchmarks/gate/gate.h"
#include "benchmarks/grid/selection.h"
#include "benchmarks/interop/score_import.h"
#include "benchmarks/runner/plan.h"
#include "benchmarks/runner/progress_tracker.h"
#include "benchmarks/runner/shard.h"
#include "benchmarks/runner/shard_stores.h"
#include "benchmarks/runner/time_estimate.h"
#include "benchmarks/search/predictions.h"
#include "benchmarks/search/study_plan.h"
#include "benchmarks/search/tuner.h"
#include "benchmarks/stats/cell_results.h"
#include "benchmarks/store/export.h"
#include "benchmarks/store/merge.h"
#include "datasets/load.h"

namespace augbench {

struct ClientOptions {
  std::string store_path = "augbench.db";
  bool exclusive_store = false;        // see Store::OpenExclusively
  std::string device = "cpu";          // "cpu" or "cuda"
  std::optional<int> core_count;       // default: the process's CPU limit
  std::optional<double> memory_bytes;  // default: the memory available at the start of each call
  ReadOptions read_options;            // for datasets that are given by path
};

struct GridRequest {
  RunSelection selection;
  Shard shard;
};

struct PredictRequest {
  std::string dataset;
  // Default: the store's checkpoint for a dataset of that name.
  std::optional<std::string> checkpoint_path;
  // If set, the model must have this metric, model or method. If the store's checkpoint does not,
  // the best such cell of the latest study that has one is trained.
  std::optional<std::string> metric;
  std::optional<std::string> model;
  std::optional<std::string> method;
  PredictOptions options;
};

struct GridResult {
  std::vector<CellResult> cells;      // the requested final runs, trained or reused
  std::vector<std::string> failures;  // a message for each cell or trial with failed runs
  std::map<std::string, absl::Status> load_errors;  // by dataset; their cells were skipped
};

struct Study {
  Recommendation recommendation;
  GridResult result;  // the comparisons' cells
  int64_t trial_count = 0;
  int64_t trained_count = 0;  // of the trials; the others were stored
};

struct PredictResult {
  SavedModel model;
  std::optional<std::filesystem::path> checkpoint_path;  // empty if the call trained the model
  std::vector<std::string> warnings;                     // on reading the data
  Predictions predictions;
};

// Progress events.
struct DownloadStarted {
  std::string dataset;
};

struct RunsPlanned {
  std::map<std::string, std::vector<std::string>> notes;  // by dataset, reader warnings first
  int64_t pending_count = 0;
  int64_t stored_count = 0;
  int64_t oversized_count = 0;  // pending runs that exceed `memory_bytes` and will fail
  double memory_bytes = 0;
  TimeEstimate time;  // empty on a GPU
  int core_count = 1;
};

struct StudyProgress {
  absl::Duration elapsed;
  std::string message;
};
using ProgressEvent =
    std::variant<DownloadStarted, StudyPlanned, StudyProgress, RunsPlanned, RunProgress>;

// May be empty. Called from any thread, and should return quickly.
using ProgressCallback = std::function<void(const ProgressEvent&)>;

// Runs benchmarks against one store. Methods return values and never print. Each call opens the
// store and the device and closes them again, so an idle client holds no lock.
//
// After a stop request, RunGrid and Tune start no further run and return Cancelled once the running
// ones are stored. Repeating a call resumes it.
class BenchmarkClient {
 public:
  explicit BenchmarkClient(ClientOptions options = {});

  const ClientOptions& options() const { return options_; }
  const Registry& registry() const { return registry_; }
  int GetCoreCount() const;

  // Trains the requested runs that are not stored yet. A failed run or a missing dataset is
  // reported in the result and is not an error.
  absl::StatusOr<GridResult> RunGrid(const GridRequest& request,
                                     const ProgressCallback& on_progress = {},
                                     std::stop_token stop_token = {}) const;

  // Finds the best model and method for one dataset, saves it, and compares the methods.
  absl::StatusOr<Study> Tune(const TuneRequest& request, const ProgressCallback& on_progress = {},
                             std::stop_token stop_token = {}) const;

  // Classifies examples with a model that Tune saved.
  absl::StatusOr<PredictResult> Predict(PredictRequest request,
                                        const ProgressCallback& on_progress = {}) const;

  // Dry runs, which do not write to the store. PlanGrid and PlanShards download nothing.
  absl::StatusOr<Plan> PlanGrid(const GridRequest& request) const;
  absl::StatusOr<StudyPlanned> PlanStudy(const TuneRequest& request,
                                         const ProgressCallback& on_progress = {}) const;
  absl::StatusOr<std::vector<ShardWork>> PlanShards(const RunSelection& selection,
                                                    int64_t shard_count) const;

  // Merges the shard stores left in `directory`, and creates one for each shard with pending runs.
  absl::StatusOr<std::vector<ShardWork>> PrepareShards(
      const RunSelection& selection, int64_t shard_count, const std::filesystem::path& directory,
      const ProgressCallback& on_progress = {}) const;

  // Downloads the dataset if needed. The error for an unknown name suggests the nearest one.
  absl::StatusOr<Dataset> LoadDataset(const std::string& dataset,
                                      const ProgressCallback& on_progress = {}) const;

  // Downloads and verifies the selection's datasets. A built-in dataset has an empty path.
  absl::StatusOr<std::map<std::string, absl::StatusOr<std::filesystem::path>>> FetchDatasets(
      const RunSelection& selection, const ProgressCallback& on_progress = {}) const;

  // Makes the diagnostic runs behind the papers' figures.
  absl::StatusOr<DiagnosticResults> RunDiagnostics(const ProgressCallback& on_progress = {}) const;

  // The accuracy gate; see benchmarks/gate/gate.h.
  absl::StatusOr<GateResult> CheckBaseline(const std::filesystem::path& baseline,
                                           const GateThresholds& thresholds = {}) const;
  absl::StatusOr<size_t> UpdateBaseline(const std::filesystem::path& baseline) const;

  // Adds the runs of other stores or JSONL exports. Returns a result per source.
  absl::StatusOr<std::vector<absl::StatusOr<MergeCounts>>> MergeRuns(
      const std::vector<std::string>& sources) const;

  absl::Status ExportRuns(ExportFormat format, std::ostream& out,
                          const RunFilter& filter = {}) const;

  absl::StatusOr<ImportCounts> ImportScores(const ImportRequest& request,
                                            const ProgressCallback& on_progress = {}) const;

 private:
  ClientOptions options_;
  Registry registry_;
};

}  // namespace augbench

#endif  // BENCHMARKS_API_CLIENT_H_
