// Times the CPU kernels through their operations, on the shapes of Cora and of Computers.

#include <ATen/ops/ones.h>
#include <ATen/ops/randn.h>

#include <iostream>

#include "benchmark/benchmark.h"
#include "datasets/synthetic.h"
#include "gnn/graph/features.h"
#include "gnn/graph/masked_graph.h"
#include "gnn/nn/parameters.h"
#include "gnn/ops/aggregate.h"
#include "gnn/ops/attention.h"
#include "gnn/ops/autograd.h"
#include "gnn/ops/linear.h"
#include "gnn/ops/losses.h"
#include "gnn/runtime/executor.h"
#include "gnn/runtime/transfer.h"
#include "gnn/train/optimizer.h"
#include "gnn/train/task.h"

namespace augbench {

namespace {

constexpr int64_t kHidden = 64;
constexpr SyntheticOptions kShapes[] = {
    {.nodes = 2708, .classes = 7, .features = 1433, .words_per_node = 18, .mean_degree = 4},
    {.nodes = 13752, .classes = 10, .features = 767, .words_per_node = 267, .mean_degree = 36},
};

at::Tensor MakeVariable(at::IntArrayRef shape) { return at::randn(shape).requires_grad_(); }

struct Workload {
  explicit Workload(const benchmark::State& state)
      : host(GenerateDataset(kShapes[state.range(0)])) {}

  Dataset host;
  DeviceData data = {host, at::kCPU};
  const MessageBlock& block = data.graph->full();
  DeviceRng rng = {RandomKey(0), CopyToDevice<int32_t>({0}, at::kCPU)};
  at::Tensor hidden = MakeVariable({block.rows(), kHidden});
};

// Times the forward and the backward pass together.
template <class Operation>
void TimeForwardAndBackward(benchmark::State& state, const std::vector<at::Tensor>& inputs,
                            const Operation& operation) {
  const at::Tensor gradient = at::randn(operation().sizes());
  const Backward seed = [&](const at::Tensor& /*unused*/) { return std::vector{gradient}; };
  while (state.KeepRunning())
    ComputeGradients(AttachBackward(at::ones({}), {operation()}, seed), inputs);
}

void TimeFeatureProduct(benchmark::State& state) {
  const Workload work(state);
  const at::Tensor weight = MakeVariable({work.host.feature_count(), kHidden});
  TimeForwardAndBackward(state, {weight},
                         [&] { return InputFeatures(*work.data.features).Matmul(weight); });
}

void TimeAggregateWithEpilogue(benchmark::State& state) {
  const Workload work(state);
  const MaskedGraph masked_graph(*work.data.graph);
  const Epilogue epilogue = {
      .bias = MakeVariable({kHidden}),
      .activation = {Nonlinearity::kRelu, 0.5, work.rng, work.block.row_nodes}};
  TimeForwardAndBackward(state, {work.hidden, epilogue.bias}, [&] {
    return Aggregate(masked_graph.GetNormalizedAdjacency(work.block, Normalization::kSymmetric),
                     work.hidden, epilogue);
  });
}

void TimeAttentionOfEightHeads(benchmark::State& state) {
  const Workload work(state);
  const at::Tensor scores = MakeVariable({work.block.rows(), 16});
  const at::Tensor messages = MakeVariable({work.block.rows(), 128});
  TimeForwardAndBackward(state, {scores, messages}, [&] {
    return Aggregate({work.block.pattern,
                      ComputeAttentionWeights(work.block.pattern, work.block.centers, scores, {})},
                     messages);
  });
}

void TimeOutputProduct(benchmark::State& state) {
  const Workload work(state);
  const at::Tensor weight = MakeVariable({kHidden, work.host.classes});
  TimeForwardAndBackward(state, {work.hidden, weight}, [&] { return Linear(work.hidden, weight); });
}

void TimeHiddenProduct(benchmark::State& state) {
  const Workload work(state);
  const at::Tensor weight = MakeVariable({kHidden, kHidden});
  TimeForwardAndBackward(state, {work.hidden, weight}, [&] { return Linear(work.hidden, weight); });
}

void TimeDivergenceLoss(benchmark::State& state) {
  const Workload work(state);
  const at::Tensor p = MakeVariable({work.block.rows(), work.host.classes});
  const at::Tensor q = MakeVariable(p.sizes());
  TimeForwardAndBackward(state, {p, q}, [&] { return ComputeKlDivergence(p, q); });
}

void TimeDropAndRenormalize(benchmark::State& state) {
  const Workload work(state);
  const DeviceGraph& device_graph = *work.data.graph;
  const at::Tensor dropped =
      CopyToDevice<int32_t>({static_cast<int32_t>(device_graph.edge_count() / 3)}, at::kCPU);
  while (state.KeepRunning()) {
    MaskedGraph(device_graph, device_graph.SampleEdgeMask(dropped, work.rng))
        .GetNormalizedAdjacency(work.block, Normalization::kSymmetric);
  }
}

void TimeAdamStep(benchmark::State& state) {
  Parameters parameters(RandomKey(0));
  const at::Tensor weight = parameters.AddGlorot(kShapes[state.range(0)].features, kHidden);
  parameters.MoveTo(at::kCPU);
  Optimizer adam(parameters, {UpdateRule::kAdam, 0.01, 5e-4}, CopyToDevice<int32_t>({0}, at::kCPU));
  const Backward constant = [gradient = at::randn(weight.sizes())](const at::Tensor& /*unused*/) {
    return std::vector{gradient};
  };
  while (state.KeepRunning()) adam.Step(AttachBackward(at::ones({}), {weight}, constant));
}

#define KERNEL_BENCHMARK(name) \
  BENCHMARK(Time##name)        \
      ->Name(#name)            \
      ->ArgName("large")       \
      ->DenseRange(0, 1)       \
      ->Unit(benchmark::kMicrosecond)

KERNEL_BENCHMARK(FeatureProduct);
KERNEL_BENCHMARK(AggregateWithEpilogue);
KERNEL_BENCHMARK(AttentionOfEightHeads);
KERNEL_BENCHMARK(OutputProduct);
KERNEL_BENCHMARK(HiddenProduct);
KERNEL_BENCHMARK(DivergenceLoss);
KERNEL_BENCHMARK(DropAndRenormalize);
KERNEL_BENCHMARK(AdamStep);

}  // namespace

}  // namespace augbench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const absl::Status status =
      augbench::Executor(at::kCPU).Run([] { benchmark::RunSpecifiedBenchmarks(); });
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
