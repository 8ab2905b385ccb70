#include "mhaug/truncated_normal_proposal.h"

#include <cmath>
#include <numbers>

#include "gtest/gtest.h"

namespace augbench {

namespace {

TEST(TruncatedNormalProposalTest, TruncatesAndDoesNotClip) {
  constexpr int kDraws = 20000;
  const TruncatedNormalProposal proposal = {.items = 100, .step = 0.1, .normalization = 1};
  RandomStream random(RandomKey(0));
  double total = 0;
  for (int sample = 0; sample < kDraws; ++sample) total += proposal.Propose(0, random);
  EXPECT_NEAR(total / kDraws, 0.1 * std::sqrt(2 / std::numbers::pi), 0.002);  // a half normal
}

TEST(TruncatedNormalProposalTest, WeighsTheTruncationAndTheSubsets) {
  const TruncatedNormalProposal proposal = {.items = 10, .step = 0.01, .normalization = 0.25};
  EXPECT_NEAR(proposal.ComputeLogWeight(0), std::log(2), 1e-12);
  EXPECT_NEAR(proposal.ComputeLogWeight(0.3), 0.75 * std::log(120), 1e-12);
  EXPECT_EQ(proposal.CountDropped(0.39), 3);
}

}  // namespace

}  // namespace augbench
