#ifndef BENCHMARKS_RUNNER_SHARD_H_
#define BENCHMARKS_RUNNER_SHARD_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/grid/experiment_config.h"

namespace augbench {

struct Shard {
  int64_t index = 0;  // in [0, count)
  int64_t count = 1;
};

// Reads "I/N".
absl::StatusOr<Shard> ParseShard(std::string_view text);

// By cell and repeat, the shard that holds it.
using ShardAssignment = std::vector<std::vector<int64_t>>;

// Balances the shards' cost, estimated from the catalog without loading data. Under `standard` all
// splits of a seed share a shard, since they may be the same run. So do all searches of one
// dataset, model and method, since they may share trials.
ShardAssignment AssignShards(std::span<const ExperimentConfig> cells, int64_t count);

// Returns the cells that have repeats in the shard, with only those.
std::vector<ExperimentConfig> SelectShard(std::span<const ExperimentConfig> cells,
                                          const ShardAssignment& assignment, int64_t index);

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_SHARD_H_
