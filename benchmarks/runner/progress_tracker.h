#ifndef BENCHMARKS_RUNNER_PROGRESS_TRACKER_H_
#define BENCHMARKS_RUNNER_PROGRESS_TRACKER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "benchmarks/store/run_record.h"

namespace augbench {

// A snapshot of the runs of one role that a plan has to train.
struct RunProgress {
  Role role = Role::kFinal;
  int64_t total_count = 0;
  int64_t finished_count = 0;  // including failed runs
  int64_t failed_count = 0;
  double fraction = 0;  // of the estimated training time, in [0, 1]; 0 until a run was timed
};

// Counts finished runs, and estimates the remaining work from their times.
class ProgressTracker {
 public:
  struct Group {
    int64_t runs = 0;
    double cost = 0;  // estimated time of one run, used until a run of the group has finished
  };

  ProgressTracker(const std::vector<Group>& groups, Role role);

  void AddRun(size_t group, bool ok, double run_seconds);

  RunProgress GetProgress() const;

 private:
  struct GroupState {
    Group group;
    int64_t finished_count = 0;
    double seconds = 0;
  };

  std::vector<GroupState> groups_;
  RunProgress progress_;
  double finished_seconds_ = 0;
  double finished_cost_ = 0;
};

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_PROGRESS_TRACKER_H_
