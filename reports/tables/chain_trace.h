// Describes runs whose method skips epochs, such as a Markov chain that rejects proposals. It reads
// only the curves, whichever method recorded them.

#ifndef REPORTS_TABLES_CHAIN_TRACE_H_
#define REPORTS_TABLES_CHAIN_TRACE_H_

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/store/run_record.h"
#include "reports/plots/point.h"

namespace augbench {

// Means over runs.
struct EpochCounts {
  double update_count = 0;  // the epochs that updated the weights
  double epoch_count = 0;
};

// Returns nullopt unless the curve "epoch" of some run shows skipped epochs.
std::optional<EpochCounts> ComputeEpochCounts(std::span<const RunRecord> runs);

// Whether the run skipped epochs, or its method recorded a curve with a point per update.
bool HasChain(const TrainResult& outcome);

// Values at up to 200 evenly spaced epochs.
struct ChainTrace {
  std::vector<Point> update_fraction;  // of the epochs so far
  // The method's own curves by name. Each is 0 until the first update, and constant between
  // updates.
  std::map<std::string, std::vector<Point>> method_curves;
};

ChainTrace ComputeChainTrace(const TrainResult& outcome);

}  // namespace augbench

#endif  // REPORTS_TABLES_CHAIN_TRACE_H_
