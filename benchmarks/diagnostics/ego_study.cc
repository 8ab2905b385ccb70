#include "benchmarks/diagnostics/ego_study.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "benchmarks/diagnostics/edge_mask_chain.h"
#include "benchmarks/diagnostics/jobs.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

constexpr int kHops = 3;
constexpr double kDroppedFraction = 0.2;
// The paper's mu and sigma.
constexpr std::array<std::pair<double, double>, 3> kTargets = {
    {{0, 0.05}, {1, 0.05}, {0, kFlatDeviation}}};

// Whether `ego` has a moderate size, several branches and no hub whose edges would hide the rest.
bool IsSmallWithoutHubs(const Csr& ego) {
  for (int32_t node = 0; node < ego.height(); ++node) {
    if (ego.row(node).size() > 8) return false;
  }
  return 22 <= ego.height() && ego.height() <= 40 && ego.row(0).size() >= 3;
}

std::vector<EgoSamples> SelectEgoGraphs(const Csr& graph) {
  std::vector<EgoSamples> selected;
  for (int32_t node = 0; node < graph.height() && selected.size() < 3; ++node) {
    EgoGraph ego = ExtractEgoGraph(graph, node, kHops);
    if (IsSmallWithoutHubs(ego.graph)) selected.push_back({std::move(ego)});
  }
  return selected;
}

absl::Status SampleEgoGraph(const EgoSamples& ego, uint64_t seed, EgoSamples::Sample& sample) {
  ChangeRatios changes(ego.ego.graph, kHops);
  const EdgeChainOptions chain = {.samples = ego.chain_samples,
                                  .step = kDroppedFraction / 3,
                                  .seed = seed,
                                  .dropped = ego.dropped};
  return SampleEdgeMasks(ego.ego.graph, sample.target, chain, [&](const EdgeMask& kept) {
    sample.kept = kept;
    sample.ratio = changes.ComputeRatios(kept).front();
    sample.mean_ratio += sample.ratio / static_cast<double>(chain.samples);
  });
}

}  // namespace

EgoGraph ExtractEgoGraph(const Csr& graph, int32_t centre, int hops) {
  EgoGraph ego = {.centre = centre, .parents = {0}};
  std::vector<int32_t> nodes = {centre};
  std::vector<int> distances = {0};
  std::map<int32_t, int32_t> local_ids = {{centre, 0}};
  std::vector<Edge> edges;
  for (int32_t index = 0; index < std::ssize(nodes); ++index) {
    for (const int32_t neighbor : graph.row(nodes[index])) {
      if (distances[index] < hops && local_ids.emplace(neighbor, nodes.size()).second) {
        nodes.push_back(neighbor);
        distances.push_back(distances[index] + 1);
        ego.parents.push_back(index);
      }
      if (local_ids.contains(neighbor)) edges.push_back({index, local_ids[neighbor]});
    }
  }
  ego.graph = BuildUndirectedGraph(static_cast<int32_t>(nodes.size()), edges);
  return ego;
}

absl::StatusOr<std::vector<EgoSamples>> RunEgoGraphStudy(const Csr& graph, int64_t samples) {
  std::vector<EgoSamples> egos = SelectEgoGraphs(graph);
  for (EgoSamples& ego : egos) {
    ego.chain_samples = samples;
    ego.dropped =
        static_cast<int64_t>(kDroppedFraction * static_cast<double>(ego.ego.graph.entries()));
    for (const auto& [mean, spread] : kTargets) {
      // The other nodes' ego graphs are truncated here, so only the center's affects the target.
      std::vector spreads(ego.ego.graph.height(), kFlatDeviation);
      spreads.front() = spread;
      ego.samples.push_back({.target = {.depth = kHops, .mean = mean, .spreads = spreads}});
    }
  }
  RETURN_IF_ERROR(RunJobs(std::ssize(egos) * std::ssize(kTargets), [&](int64_t job) {
    EgoSamples& ego = egos[job / kTargets.size()];
    return SampleEgoGraph(ego, job, ego.samples[job % kTargets.size()]);
  }));
  return egos;
}

}  // namespace augbench
