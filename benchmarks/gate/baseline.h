#ifndef BENCHMARKS_GATE_BASELINE_H_
#define BENCHMARKS_GATE_BASELINE_H_

#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "benchmarks/stats/cell_results.h"

namespace augbench {

// A baseline is JSON that holds each cell's id and scores, one run a line so that diffs are
// readable. Errors name the file.
absl::StatusOr<std::vector<CellResult>> ReadBaseline(const std::filesystem::path& path);

// Replaces the file atomically, unless it holds something other than a baseline.
absl::Status WriteBaseline(const std::filesystem::path& path, std::span<const CellResult> cells);

}  // namespace augbench

#endif  // BENCHMARKS_GATE_BASELINE_H_
