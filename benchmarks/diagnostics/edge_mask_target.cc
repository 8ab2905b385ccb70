#include "benchmarks/diagnostics/edge_mask_target.h"

#include <bit>
#include <cmath>

namespace augbench {

ChangeRatios::ChangeRatios(const Csr& graph, int depth) : graph_(graph), depth_(depth) {
  CountWalks(EdgeMask(graph.entries(), 1));
  intact_ = walks_;
}

const std::vector<double>& ChangeRatios::ComputeRatios(const EdgeMask& kept) {
  CountWalks(kept);
  for (size_t node = 0; node < walks_.size(); ++node)
    walks_[node] = 1 - walks_[node] / intact_[node];
  return walks_;
}

void ChangeRatios::CountWalks(const EdgeMask& kept) {
  walks_.assign(graph_.height(), 1);
  for (int step = 0; step < depth_; ++step) {
    shorter_ = walks_;  // the values left in walks_ are the self loops' terms
    for (int32_t node = 0; node < graph_.height(); ++node) {
      double incoming_walks = 0;
      for (int64_t edge = graph_.offsets[node]; edge < graph_.offsets[node + 1]; ++edge) {
        incoming_walks += kept[edge] * shorter_[graph_.columns[edge]];
      }
      walks_[node] += incoming_walks;
    }
  }
}

std::vector<double> ComputeExactDropRates(const Csr& graph, const EdgeMaskTarget& target) {
  const auto edge_count = static_cast<int>(graph.entries());
  std::vector<double> subsets = {1};  // the number of subsets of each size
  for (int size = 1; size <= edge_count; ++size)
    subsets.push_back(subsets.back() * (edge_count - size + 1) / size);

  ChangeRatios changes(graph, target.depth);
  EdgeMask kept(edge_count);
  std::vector<double> rates(edge_count);
  double total = 0;
  for (uint64_t dropped = 0; dropped + 1 < uint64_t{1} << edge_count; ++dropped) {
    for (int edge = 0; edge < edge_count; ++edge)
      kept[edge] = static_cast<int>(~dropped >> edge & 1U);
    const std::vector<double>& ratios = changes.ComputeRatios(kept);
    double squared_error = 0;
    for (size_t node = 0; node < ratios.size(); ++node) {
      squared_error += std::pow((ratios[node] - target.mean) / target.spreads[node], 2);
    }
    const double weight = std::exp(-squared_error / 2) / subsets[std::popcount(dropped)];
    total += weight;
    for (int edge = 0; edge < edge_count; ++edge) rates[edge] += weight * (1 - kept[edge]);
  }
  for (double& rate : rates) rate /= total;
  return rates;
}

}  // namespace augbench
