#include "benchmarks/runner/progress_tracker.h"

#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(ProgressTrackerTest, ReplacesEstimatesWithMeasuredTimes) {
  ProgressTracker tracker({{.runs = 3, .cost = 10}, {.runs = 4, .cost = 5}}, Role::kFinal);
  EXPECT_EQ(tracker.GetProgress().total_count, 7);
  EXPECT_EQ(tracker.GetProgress().fraction, 0);

  // 20 seconds remain for the third run, and an estimated 4 x 10 for the second group.
  tracker.AddRun(0, true, 20);
  tracker.AddRun(0, true, 20);
  EXPECT_DOUBLE_EQ(tracker.GetProgress().fraction, 40.0 / 100);

  // The second group is slower than estimated, and 3 x 60 seconds of it remain.
  tracker.AddRun(0, false, 20);
  tracker.AddRun(1, true, 60);
  EXPECT_DOUBLE_EQ(tracker.GetProgress().fraction, 120.0 / 300);
  EXPECT_EQ(tracker.GetProgress().finished_count, 4);
  EXPECT_EQ(tracker.GetProgress().failed_count, 1);
}

TEST(ProgressTrackerTest, EndsAtOneWithoutTimedRuns) {
  ProgressTracker tracker({{.runs = 1, .cost = 1}}, Role::kFinal);
  tracker.AddRun(0, true, 0);
  EXPECT_EQ(tracker.GetProgress().fraction, 1);
}

}  // namespace

}  // namespace augbench
