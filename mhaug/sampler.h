#ifndef MHAUG_SAMPLER_H_
#define MHAUG_SAMPLER_H_

#include <ATen/core/Tensor.h>

#include <array>

#include "absl/status/statusor.h"
#include "gnn/graph/device_graph.h"
#include "gnn/runtime/transfer.h"
#include "mhaug/ego_graphs.h"
#include "mhaug/truncated_normal_proposal.h"

namespace augbench {

// The target and the proposal for one kind of change: to edges or to nodes.
struct ChangeSettings {
  double target;          // mu: the change ratio that the target favors
  double spread;          // beta: its standard deviation at zero entropy
  double entropy_spread;  // alpha: the deviation added at maximum entropy
  double fit;             // lambda 1 or 3
  double normalization;   // lambda 2 or 4
  double step;            // the proposal's deviation
};

// The Metropolis-Hastings chain over augmented graphs of Park et al. (2021). It starts at the
// intact graph. One step is Propose, CopyProposalToDevice, ScoreStates, AcceptOrReject and, on
// acceptance, CommitProposal. The device work is in separate methods so that it can run under
// CudaGraphRunner.
class Sampler {
 public:
  enum Kind : uint8_t { kEdges, kNodes };
  enum State : uint8_t { kCurrent, kCandidate };

  Sampler(const DeviceGraph& device_graph, int depth, const std::array<ChangeSettings, 2>& settings,
          RandomKey key);

  void Propose();

  // Must precede any use of the masks or of rng() on the device.
  void CopyProposalToDevice() const { state_buffer_.QueueCopyToDevice(); }

  // Evaluates the target density of both states. `entropies` has one value in [0, 1] per node.
  void ScoreStates(const at::Tensor& entropies);

  // Synchronizes with ScoreStates. Fails if the entropies were not finite.
  absl::StatusOr<bool> AcceptOrReject();

  // Stores the accepted candidate's change ratios, for comparison with later proposals.
  void CommitProposal() const;

  // The masks of the last proposal's two states, regardless of AcceptOrReject's result.
  at::Tensor SampleEdgeMask(State state) const;
  at::Tensor SampleNodeMask(State state) const;

  // Changes with every proposal.
  DeviceRng rng() const { return GetStateRng(kCandidate).Child("passes"); }

  // The drop ratio of the chain's current state.
  double ratio(Kind kind) const { return current_.ratios[kind]; }

 private:
  // These values determine a state, so its masks are resampled when needed and never stored.
  struct StateDescriptor {
    int32_t proposal = 0;
    std::array<double, 2> ratios = {0, 0};
  };

  DeviceRng GetStateRng(State state) const { return {key_, proposals_[state]}; }

  const DeviceGraph& device_graph_;
  EgoGraphs ego_graphs_;
  std::array<ChangeSettings, 2> settings_;
  std::array<TruncatedNormalProposal, 2> proposal_distributions_;
  RandomKey key_;
  RandomStream random_;
  StateDescriptor current_;
  StateDescriptor candidate_;

  PinnedStagingBuffer state_buffer_;  // per state: proposal index, dropped edge and node counts
  std::array<at::Tensor, 2> proposals_;
  at::Tensor retention_;         // state x kind x node: 1 minus the change ratio
  at::Tensor target_retention_;  // per kind: 1 minus the target
  at::Tensor spread_;
  at::Tensor entropy_spread_;
  PinnedStagingBuffer squared_errors_;  // state x kind: the nodes' summed squared z-scores
};

}  // namespace augbench

#endif  // MHAUG_SAMPLER_H_
