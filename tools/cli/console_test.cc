#include "tools/cli/console.h"

#include <sstream>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace augbench {
namespace {

TEST(FormatProgress, ExtrapolatesTheRemainingTime) {
  EXPECT_EQ(FormatProgress({Role::kTrial, 7}, {}, absl::Seconds(9)), "0/7 trials, 9s");
  EXPECT_EQ(FormatProgress({Role::kFinal, 7, 2, 1, 0.4}, absl::Seconds(20), absl::Seconds(25)),
            "2/7 runs, 1 failed, 25s, about 25s left");
  EXPECT_EQ(FormatProgress({Role::kFinal, 1, 1, 0, 1}, absl::Hours(2), absl::Seconds(7265)),
            "1/1 runs, 2h1m");
}

TEST(FormatTimeEstimate, NamesTheCostliestCellsOnlyAboveAnHour) {
  const TimeEstimate estimate = {9000, {{"cs gat bvat", 7200}}};
  EXPECT_EQ(FormatTimeEstimate(estimate, 4), "Rough time: 37m30s on 4 CPU cores.\n");
  EXPECT_THAT(FormatTimeEstimate(estimate, 1),
              testing::EndsWith("over an hour. The costliest cells:\n  cs gat bvat: 2h\n"));
}

TEST(ProgressDisplay, BarEndsItsLineOnce) {
  std::ostringstream out;
  ProgressDisplay({Role::kFinal, 3}, ProgressDisplay::Style::kBar, out)
      .UpdateProgress({Role::kFinal, 3, 3, 0, 1});
  EXPECT_THAT(out.str(), testing::HasSubstr("===] 3/3 runs"));
  EXPECT_EQ(out.str().find('\n'), out.str().size() - 1);
}

}  // namespace

}  // namespace augbench
