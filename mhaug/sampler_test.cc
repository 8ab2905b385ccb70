#include "mhaug/sampler.h"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "gmock/gmock.h"
#include "gnn/testing/small_data.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

// The path 0 - 1 - 2 is small enough to enumerate. A state is a bit set of what is dropped.
constexpr std::array<Edge, 4> kEdges = {{{1, 0}, {0, 1}, {2, 1}, {1, 2}}};
constexpr std::array<int, 4> kEdgeEntries = {1, 3, 4, 6};
constexpr std::array<int, 3> kNodeEntries = {0, 1, 2};
constexpr std::array<float, 3> kEntropies = {0.1F, 0.9F, 0.4F};

using PerNode = std::array<double, 3>;

PerNode CountTwoStepWalks(unsigned dropped_edges, unsigned dropped_nodes) {
  PerNode walks = {};
  for (int node = 0; node < 3; ++node) walks[node] = 1 - (dropped_nodes >> node & 1U);
  for (int step = 0; step < 2; ++step) {
    const PerNode before = walks;
    for (int edge = 0; edge < 4; ++edge) {
      if ((dropped_edges >> edge & 1U) == 0)
        walks[kEdges[edge].target] += before[kEdges[edge].source];
    }
  }
  return walks;
}

double ComputeBinomial(double n, double k) {
  return std::tgamma(n + 1) / std::tgamma(k + 1) / std::tgamma(n - k + 1);
}

// The paper's target. Ratios are continuous, so the subset count is averaged over those that floor
// to a state's count; at normalization 1 that leaves exp(g) / C(n, k). Dropping all is never drawn.
std::vector<double> ComputeExactTarget(Sampler::Kind kind, const ChangeSettings& s) {
  const int items = kind == Sampler::kEdges ? 4 : 3;
  std::vector<double> target((1U << items) - 1);
  for (unsigned state = 0; state < target.size(); ++state) {
    const PerNode remaining =
        kind == Sampler::kEdges ? CountTwoStepWalks(state, 0) : CountTwoStepWalks(0, state);
    double g = 0;
    for (int node = 0; node < 3; ++node) {
      const double change = 1 - remaining[node] / CountTwoStepWalks(0, 0)[node];
      g -= s.fit *
           std::pow((change - s.target) / (s.entropy_spread * kEntropies[node] + s.spread), 2) / 2;
    }
    const int count = std::popcount(state);
    for (int point = 0; point < 100; ++point) {
      target[state] +=
          std::exp(g) / ComputeBinomial(items, count) *
          std::pow(ComputeBinomial(items, count + (point + 0.5) / 100), 1 - s.normalization);
    }
  }
  const double total = std::accumulate(target.begin(), target.end(), 0.0);
  for (double& probability : target) probability /= total;
  return target;
}

unsigned EncodeDroppedSet(const at::Tensor& mask, std::span<const int> entries) {
  unsigned state = 0;
  for (size_t i = 0; i < entries.size(); ++i)
    state |= (mask.const_data_ptr<float>()[entries[i]] == 0 ? 1U : 0U) << i;
  return state;
}

void ExpectFrequenciesMatchTheTarget(double normalization) {
  constexpr int kProposals = 120000;
  // Over three standard errors of the likeliest state, with repeats correlated over ten proposals.
  constexpr double kTolerance = 0.015;
  const std::array<ChangeSettings, 2> settings = {
      {{0.6, 0.3, 0.5, 2, normalization, 0.3}, {0.2, 0.4, 0.2, 1, normalization, 0.4}}};
  const DeviceGraph device_graph(MakePathData(3).graph, at::kCPU);
  const at::Tensor entropies =
      CopyToDevice<float>({kEntropies.begin(), kEntropies.end()}, at::kCPU);
  Sampler sampler(device_graph, 2, settings, RandomKey(0));

  std::vector<double> edge_states(15);
  std::vector<double> node_states(7);
  for (int proposal = 0; proposal < kProposals; ++proposal) {
    sampler.Propose();
    sampler.CopyProposalToDevice();
    sampler.ScoreStates(entropies);
    const Sampler::State state =
        sampler.AcceptOrReject().value() ? Sampler::kCandidate : Sampler::kCurrent;
    if (state == Sampler::kCandidate) sampler.CommitProposal();
    edge_states.at(EncodeDroppedSet(sampler.SampleEdgeMask(state), kEdgeEntries)) +=
        1.0 / kProposals;
    node_states.at(EncodeDroppedSet(sampler.SampleNodeMask(state), kNodeEntries)) +=
        1.0 / kProposals;
  }
  EXPECT_THAT(edge_states, testing::Pointwise(testing::DoubleNear(kTolerance),
                                              ComputeExactTarget(Sampler::kEdges, settings[0])));
  EXPECT_THAT(node_states, testing::Pointwise(testing::DoubleNear(kTolerance),
                                              ComputeExactTarget(Sampler::kNodes, settings[1])));
}

TEST(SamplerTest, FrequenciesMatchTheExactTarget) { ExpectFrequenciesMatchTheTarget(1); }

TEST(SamplerTest, FrequenciesMatchTheExactTargetWithoutNormalization) {
  ExpectFrequenciesMatchTheTarget(0);
}

TEST(SamplerTest, FailsOnNonFiniteEntropies) {
  const ChangeSettings settings = {0.5, 1, 1, 1, 1, 0.1};
  const DeviceGraph device_graph(MakePathData(3).graph, at::kCPU);
  Sampler sampler(device_graph, 2, {settings, settings}, RandomKey(0));
  sampler.Propose();
  sampler.ScoreStates(CopyToDevice<float>({0, NAN, 0}, at::kCPU));
  EXPECT_THAT(sampler.AcceptOrReject().status().message(),
              testing::HasSubstr("non-finite at proposal 1"));
}

}  // namespace

}  // namespace augbench
