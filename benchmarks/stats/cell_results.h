// Groups a store's runs into cells, and finds each cell's sampling design and reference.

#ifndef BENCHMARKS_STATS_CELL_RESULTS_H_
#define BENCHMARKS_STATS_CELL_RESULTS_H_

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/stats/significance.h"
#include "benchmarks/store/run_record.h"
#include "benchmarks/store/store.h"
#include "gnn/base/settings.h"

namespace augbench {

// Identifies a cell: runs with equal ids differ only in seed and split index, and in the settings
// that a nested search chose, which the id omits.
struct CellId {
  std::string dataset;
  std::string data_hash;
  std::string split;
  std::string metric;
  std::string device;
  int64_t results_version = 0;
  std::string model;
  Settings model_settings;
  std::string method;
  Settings method_settings;
  Search search;
  std::string source;  // empty unless the runs are imported
};

// The aggregated runs of one CellId and role, compact enough for a million runs.
struct CellResult {
  CellId id;
  std::set<std::string> builds;
  std::map<std::string, std::vector<int64_t>> failures;  // seeds by cause

  // The remaining fields cover successful runs only.
  Scores scores;
  std::map<std::string, int64_t> split_indices;       // by split hash
  std::map<std::string, std::vector<int64_t>> flags;  // seeds by flag
  int64_t flagged_runs = 0;
  std::vector<double> validation;
  std::vector<double> train_seconds;
  std::vector<double> epochs;
  std::map<std::string, std::vector<double>> diagnostics;
  // The keys of the first 1,000 runs, by seed and split index, for reading curves. Cells with the
  // same repeats thus have paired samples.
  std::map<std::pair<int64_t, int64_t>, std::string> sample_keys;
};

// Groups the store's runs of one role.
absl::StatusOr<std::vector<CellResult>> ReadCells(const Store& store, Role role = Role::kFinal);

// Groups the runs of one role among `keys`.
absl::StatusOr<std::vector<CellResult>> ReadCells(const Store& store,
                                                  std::span<const std::string> keys,
                                                  Role role = Role::kFinal);

int64_t CountFailedRuns(const CellResult& cell);

// The `epochs` setting, or 0 for a model without one.
int64_t GetMaxEpochs(const Settings& settings);

inline constexpr const char* kVanilla = "vanilla";

// Infers the cell's sampling design. `data` is empty if the store has no description of the
// dataset, which is then assumed to be a node task.
Design InferDesign(const CellResult& cell, const DatasetRecord& data);

// The baseline model that ignores edges.
inline constexpr const char* kMlp = "mlp";

// Reference cells with at least this many runs are preferred over those with more epochs.
inline constexpr size_t kMinReferenceRunCount = 3;

// Returns the cell that `id` is compared with, or null. It has ok runs of the method `against`,
// with the same data, split rule, metric and model.
//
// Between our own cells the device and results version must agree, and the model's settings may
// differ only in `epochs` and in those that either chose on validation. One that searched the
// model's options as `id` did comes first, then equal epochs, then the most.
//
// An imported cell takes a reference from its own source if there is one, and else one of ours.
// Ours take an imported reference only if we have not run that method.
//
// A model's `vanilla` is compared with that of `mlp`, to show what the graph adds.
const CellResult* FindReference(const CellId& id, std::span<const CellResult> cells,
                                std::string_view against = kVanilla);

// Returns whether more than half of a cell's runs were still rising when they stopped.
//
// A run is still rising if its mean validation score over the last fifth of its updates is more
// than half a point above that of every earlier fifth, or if it has under 20 updates, too few to
// show a plateau. The best epoch is no evidence, since it is random on a plateau. On a plateau the
// last fifth is the best by chance in one run of five however large the noise, and seldom in most
// of a cell's runs.
//
// With mini-batches a point stands for an epoch of many updates, and five of those are enough.
bool IsUndertrained(std::span<const RunRecord> runs);

// The diagnostic, 0 or 1, that a run has in place of its curves once they are dropped.
inline constexpr const char* kStillRising = "still_rising";

// Drops the run's curves, but not what IsUndertrained reads from them.
RunRecord DropCurves(RunRecord run);

}  // namespace augbench

#endif  // BENCHMARKS_STATS_CELL_RESULTS_H_
