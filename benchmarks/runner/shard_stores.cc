#include "benchmarks/runner/shard_stores.h"

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "benchmarks/runner/shard.h"
#include "benchmarks/store/merge.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

// Returns whether any of the cell's runs is not stored.
bool AddCell(const PlannedCell& cell, ShardWork& work) {
  for (const PlannedRun& run : cell.runs) {
    if (run.action != RunAction::kTrain)
      work.reused_keys.push_back(run.action == RunAction::kCopy ? run.original : run.key);
  }
  const int64_t runs = CountRuns(cell, RunAction::kTrain);
  work.runs += runs;
  work.seconds += cell.seconds * static_cast<double>(runs);
  return CountRuns(cell, RunAction::kSkip) < std::ssize(cell.runs);
}

}  // namespace

absl::StatusOr<std::vector<ShardWork>> PlanShards(const std::vector<ExperimentConfig>& cells,
                                                  int64_t count, const PlanOptions& options) {
  // One plan holds the cells of all shards in sequence, so that each dataset is loaded once.
  const ShardAssignment assignment = AssignShards(cells, count);
  std::vector<ExperimentConfig> all;
  std::vector<size_t> sizes;
  for (int64_t index = 0; index < count; ++index) {
    const std::vector<ExperimentConfig> shard = SelectShard(cells, assignment, index);
    all.insert(all.end(), shard.begin(), shard.end());
    sizes.push_back(shard.size());
  }
  const size_t finals = all.size();
  ASSIGN_OR_RETURN(const Plan plan, MakePlan(std::move(all), options));
  if (!plan.load_errors.empty())
    return AnnotateStatus("nothing was submitted", plan.load_errors.begin()->second);

  std::vector<ShardWork> shards;
  size_t cell_index = plan.cells.size() - finals;
  for (int64_t index = 0; index < count; ++index) {
    std::set<size_t> members;
    for (const size_t end = cell_index + sizes[index]; cell_index < end; ++cell_index) {
      members.insert(cell_index);
      members.insert(plan.cells[cell_index].trial_cells.begin(),
                     plan.cells[cell_index].trial_cells.end());
    }
    ShardWork work = {.index = index};
    bool unfinished = false;
    for (const size_t member : members) unfinished |= AddCell(plan.cells[member], work);
    if (unfinished) shards.push_back(std::move(work));
  }
  return shards;
}

fs::path GetShardStorePath(const fs::path& directory, int64_t index) {
  return directory / absl::StrCat(index, ".db");
}

absl::Status SeedShardStore(const fs::path& directory, const ShardWork& work, const Store& main) {
  constexpr size_t kBatch = 500;
  ASSIGN_OR_RETURN(Store store, Store::OpenExclusively(GetShardStorePath(directory, work.index)));
  std::vector<RunRecord> batch;
  RETURN_IF_ERROR(main.ForEachRun(work.reused_keys, Curves::kRead, [&](const RunRecord& run) {
    batch.push_back(run);
    return batch.size() < kBatch ? absl::OkStatus() : store.PutRuns(std::exchange(batch, {}));
  }));
  return store.PutRuns(batch);
}

absl::Status GatherShardStores(const fs::path& directory, Store& main) {
  for (int64_t index = 0; index < kMaxSubmittedShards; ++index) {
    const fs::path file = GetShardStorePath(directory, index);
    std::error_code error;
    if (!fs::exists(file, error)) continue;
    if (const absl::Status merged = MergeRuns(file, main).status(); !merged.ok()) {
      return {merged.code(),
              absl::StrCat(merged.message(), ". To do that shard's runs again, move ",
                           file.string(), " away and submit again")};
    }
    for (const char* suffix : {"-wal", "-shm", ""}) {
      fs::remove(file.string() + suffix, error);
      RETURN_IF_ERROR(absl::ErrnoToStatus(error.value(), file.string()));
    }
  }
  return absl::OkStatus();
}

}  // namespace augbench
