// Checks the sampler on real Cora against the authors' logs and against an independent calculation.

#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>

#include "datasets/load.h"
#include "gnn/models/gcn.h"
#include "gnn/testing/test_run.h"
#include "gnn/train/trainer.h"
#include "gtest/gtest.h"
#include "mhaug/mhaug.h"
#include "mhaug/options.h"

namespace augbench {

namespace {

class MhAugOnCoraTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!IsDatasetAvailable("cora")) GTEST_SKIP() << "Cora is absent; set AUGBENCH_DATA";
    cora_ = LoadDataset("cora").value();
  }

  struct ChainEnd {
    int accepted = 0;
    double edge_ratio = 0;
    double node_ratio = 0;
  };

  // 7,000 proposals at Cora's published settings, with every entropy held at 0.37.
  ChainEnd RunChain(const Settings& changes) const {
    const DeviceGraph device_graph(cora_.graph, at::kCPU);
    Sampler sampler(device_graph, 2,
                    ReadConfig<MhAugConfig>(GetDefaultSettings(Gcn(), MhAug(), changes)).changes(),
                    RandomKey(0));
    const at::Tensor entropies = at::full({device_graph.node_count()}, 0.37);
    int accepted = 0;
    for (int proposal = 0; proposal < 7000; ++proposal) {
      sampler.Propose();
      sampler.ScoreStates(entropies);
      if (!sampler.AcceptOrReject().value()) continue;
      sampler.CommitProposal();
      ++accepted;
    }
    return {accepted, sampler.ratio(Sampler::kEdges), sampler.ratio(Sampler::kNodes)};
  }

  const Dataset& cora() const { return cora_; }

 private:
  Dataset cora_;
};

TEST_F(MhAugOnCoraTest, MeanChangeRatiosAreThoseThatTheAuthorsLogged) {
  constexpr int kDraws = 30;
  const DeviceGraph device_graph(cora().graph, at::kCPU);
  const EgoGraphs ego_graphs(device_graph, 2);
  const at::Tensor surviving = at::empty({device_graph.node_count(), 1});
  for (const auto& [ratio, logged] : {std::pair(0.104, 0.164), {0.171, 0.260}, {0.208, 0.318}}) {
    const at::Tensor dropped =
        at::full({1}, ratio * static_cast<double>(device_graph.edge_count()), at::kInt);
    double change = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      ego_graphs.ComputeEdgeRetention(
          device_graph.SampleEdgeMask(dropped, MakeRngAtStep(draw, at::kCPU)), surviving);
      change += (1 - surviving.mean().item<double>()) / kDraws;
    }
    EXPECT_NEAR(change, logged, 0.008);
  }
}

TEST_F(MhAugOnCoraTest, TheChainReachesItsTarget) {
  const ChainEnd end = RunChain({});
  EXPECT_NEAR(end.accepted, 1720, 200);
  EXPECT_NEAR(end.node_ratio, 0.7, 0.06);
}

TEST_F(MhAugOnCoraTest, WithoutNormalizationBothRatiosConvergeToOneHalf) {
  const ChainEnd end = RunChain({{"edge_normalisation", 0.0}, {"node_normalisation", 0.0}});
  EXPECT_NEAR(end.edge_ratio, 0.5, 0.04);
  EXPECT_NEAR(end.node_ratio, 0.5, 0.04);
}

TEST_F(MhAugOnCoraTest, ASharpTargetStallsTheChain) {
  const ChainEnd end = RunChain(MhAug().description.by_dataset.at("cs"));
  EXPECT_NEAR(end.accepted, 205, 80);
  EXPECT_NEAR(end.edge_ratio, 0.2, 0.1);
}

// Logged: the 50th acceptance by proposal 85 to 137, 7 to 10% in all, and a node ratio near 0.7.
TEST_F(MhAugOnCoraTest, TrainingAcceptsAsTheAuthorsRunsDid) {
  const Settings settings =
      GetDefaultSettings(Gcn(), MhAug(), Gcn().description.by_dataset.at("cora"));
  const Split split = cora().given_splits.at(0);
  std::vector<TrainResult> outcomes(2);
  for (int64_t seed = 0; seed < std::ssize(outcomes); ++seed) {
    outcomes[seed] =
        Train({DeviceData(cora(), at::kCPU), Gcn(), settings, SelectExamples(split.train, cora()),
               SelectExamples(split.validation, cora()), seed},
              MhAug())
            .value()
            .outcome;
  }
  const auto average = [&](auto get_value) {
    return AverageOverSeeds([&](int64_t seed) { return get_value(outcomes[seed]); },
                            std::ssize(outcomes));
  };
  EXPECT_NEAR(average([](TrainResult& run) { return run.curves["epoch"].at(49); }), 111, 45);
  EXPECT_NEAR(average([](TrainResult& run) { return run.diagnostics["accepted"] / 7000; }), 0.085,
              0.025);
  EXPECT_NEAR(average([](TrainResult& run) { return run.diagnostics["node_ratio"]; }), 0.71, 0.07);
  EXPECT_NEAR(average([](TrainResult& run) { return run.validation; }), 83.3, 1);
}

}  // namespace

}  // namespace augbench
