#include "benchmarks/store/merge.h"

#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/store/export.h"
#include "gnn/base/file.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

namespace fs = std::filesystem;
using Descriptions = std::map<std::pair<std::string, std::string>, DatasetRecord>;

auto GetResults(const RunRecord& run) {
  return std::tie(run.outcome.validation, run.outcome.test, run.outcome.best_epoch,
                  run.outcome.epochs);
}

// Runs are reproducible only on one platform. For a CPU, `hardware` is "VENDOR MODEL,
// INSTRUCTIONS", and the vendor matters because MKL dispatches on it. For a GPU it is the device
// name.
std::string GetPlatform(const RunRecord& run) {
  const std::string_view hardware = run.hardware;
  const size_t comma = hardware.rfind(',');
  if (comma == std::string_view::npos) return absl::StrCat(run.build, " ", hardware);
  return absl::StrCat(run.build, " ", hardware.substr(0, hardware.find_first_of(" ,")),
                      hardware.substr(comma));
}

absl::Status MakeConflictError(const RunRecord& run, std::string_view detail) {
  return absl::DataLossError(absl::StrCat(
      "the run ", run.key, " (", run.dataset, " ", run.model, " ", run.method, ", seed ", run.seed,
      ") has different results from the same build and instruction set, so one is wrong: ",
      detail));
}

// Compares runs with the store in batches, so that other writers never wait long.
class Merger {
 public:
  // Without `write` it only looks for conflicts.
  Merger(Store& store, bool write) : store_(store), write_(write) {}

  absl::Status AddRun(const RunRecord& run) {
    constexpr size_t kBatch = 500;
    // In the read-only pass, earlier batches are not in the store, so track their results here.
    if (!write_ && run.status == RunStatus::kOk) {
      const size_t results = absl::HashOf(GetResults(run));
      if (seen_.try_emplace(absl::HashOf(run.key, GetPlatform(run)), results).first->second !=
          results)
        return MakeConflictError(run, "the file holds it twice");
    }
    batch_.push_back(run);
    return batch_.size() < kBatch ? absl::OkStatus() : FlushBatch();
  }

  absl::Status FlushBatch() {
    std::vector<std::string> keys;
    keys.reserve(batch_.size());
    for (const RunRecord& run : batch_) keys.push_back(run.key);
    std::map<std::string, RunRecord> held;
    RETURN_IF_ERROR(store_.ForEachRun(keys, Curves::kSkip, [&](const RunRecord& run) {
      held[run.key] = run;
      return absl::OkStatus();
    }));
    std::vector<RunRecord> added;
    for (RunRecord& run : std::exchange(batch_, {})) {
      const auto first = held.find(run.key);
      if (first == held.end() ||
          (first->second.status == RunStatus::kFailed && run.status == RunStatus::kOk)) {
        held[run.key] = run;
        added.push_back(std::move(run));
      } else {
        RETURN_IF_ERROR(CompareRuns(first->second, run));
      }
    }
    counts_.added += std::ssize(added);
    return write_ && !added.empty() ? store_.PutRuns(added) : absl::OkStatus();
  }

  const MergeCounts& counts() const { return counts_; }

 private:
  absl::Status CompareRuns(const RunRecord& first, const RunRecord& run) {
    if (run.status == RunStatus::kFailed || GetResults(first) == GetResults(run)) {
      ++counts_.known;
    } else if (GetPlatform(first) != GetPlatform(run)) {
      ++counts_.differing;
    } else {
      return MakeConflictError(run, absl::StrCat("test score ", run.outcome.test, " here and ",
                                                 first.outcome.test, " before"));
    }
    return absl::OkStatus();
  }

  Store& store_;
  bool write_;
  std::vector<RunRecord> batch_;
  absl::flat_hash_map<size_t, size_t> seen_;
  MergeCounts counts_;
};

absl::Status VisitRuns(const fs::path& other, Descriptions& descriptions, Store::Visitor visit) {
  const auto describe = [&](const DatasetRecord& dataset) {
    descriptions.try_emplace({dataset.hash, dataset.name}, dataset);
  };
  RETURN_IF_ERROR(GetFileSize(other).status());
  // SQLite files start with 'S', and JSON never does.
  if (std::ifstream(other).peek() != 'S') return ReadExport(other, describe, visit);
  ASSIGN_OR_RETURN(const Store source, Store::OpenForReading(other));
  ASSIGN_OR_RETURN(const std::vector<DatasetRecord> datasets, source.ListDatasets());
  for (const DatasetRecord& dataset : datasets) describe(dataset);
  return source.ForEachRun(Curves::kRead, visit);
}

}  // namespace

absl::StatusOr<MergeCounts> MergeRuns(const fs::path& other, Store& store) {
  if (std::error_code missing; fs::equivalent(other, store.path(), missing)) return MergeCounts();
  Descriptions descriptions;
  MergeCounts counts;
  for (const bool write : {false, true}) {
    if (write) RETURN_IF_ERROR(store.PutStudy({StudyRecord::Kind::kMerge}));
    Merger merger(store, write);
    RETURN_IF_ERROR(
        VisitRuns(other, descriptions, [&](const RunRecord& run) { return merger.AddRun(run); }));
    RETURN_IF_ERROR(AnnotateStatus(other.string(), merger.FlushBatch()));
    counts = merger.counts();
  }
  ASSIGN_OR_RETURN(const std::vector<DatasetRecord> described, store.ListDatasets());
  for (const DatasetRecord& dataset : described) descriptions.erase({dataset.hash, dataset.name});
  for (const auto& [id, dataset] : descriptions) RETURN_IF_ERROR(store.PutDataset(dataset));
  return counts;
}

}  // namespace augbench
