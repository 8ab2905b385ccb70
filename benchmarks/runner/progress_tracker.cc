#include "benchmarks/runner/progress_tracker.h"

namespace augbench {

ProgressTracker::ProgressTracker(const std::vector<Group>& groups, Role role) : progress_{role} {
  for (const Group& group : groups) {
    groups_.push_back({group});
    progress_.total_count += group.runs;
  }
}

void ProgressTracker::AddRun(size_t group, bool ok, double run_seconds) {
  GroupState& state = groups_[group];
  ++state.finished_count;
  state.seconds += run_seconds;
  ++progress_.finished_count;
  progress_.failed_count += ok ? 0 : 1;
  finished_seconds_ += run_seconds;
  finished_cost_ += state.group.cost;
}

RunProgress ProgressTracker::GetProgress() const {
  RunProgress progress = progress_;
  if (progress.finished_count == progress.total_count) {
    progress.fraction = 1;
  } else if (finished_seconds_ > 0) {
    double remaining_seconds = 0;
    for (const GroupState& state : groups_) {
      const double run_seconds = state.finished_count > 0
                                     ? state.seconds / static_cast<double>(state.finished_count)
                                     : state.group.cost * finished_seconds_ / finished_cost_;
      remaining_seconds +=
          run_seconds * static_cast<double>(state.group.runs - state.finished_count);
    }
    progress.fraction = finished_seconds_ / (finished_seconds_ + remaining_seconds);
  }
  return progress;
}

}  // namespace augbench
