#include "gnn/testing/reference_layers.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/leaky_relu.h>

#include "gnn/runtime/transfer.h"
#include "gnn/testing/test_run.h"

namespace augbench {

namespace {

using Weights = std::span<const at::Tensor>;

at::Tensor ApplyDenseGcn(const at::Tensor& adjacency, const at::Tensor& centers,
                         const at::Tensor& h, Weights w) {
  const at::Tensor degree = adjacency.sum(1, true).add(1);
  const at::Tensor neighbors = adjacency.div(degree.mul(degree.t()).sqrt()).mm(h);
  return neighbors.add(centers.div(degree)).mm(w[0]).add(w[1]);
}

at::Tensor ApplyDenseGraphSage(const at::Tensor& adjacency, const at::Tensor& centers,
                               const at::Tensor& h, Weights w) {
  // Not clamp_min, whose gradient at a degree of exactly 1 differs between versions of libtorch.
  const at::Tensor degrees = adjacency.sum(1, true);
  const at::Tensor mean = adjacency.mm(h).div(degrees.add(degrees.eq(0)));
  return mean.mm(w[0]).add(centers.mm(w[1])).add(w[2]);
}

at::Tensor ApplyDenseGat(const at::Tensor& adjacency, const at::Tensor& centers,
                         const at::Tensor& h, Weights w) {
  const int64_t nodes = h.size(0);
  const auto by_head = [&](const at::Tensor& x) {
    return x.mm(w[0]).view({nodes, w[1].size(0), -1}).transpose(0, 1);
  };
  const at::Tensor z = by_head(h);
  const at::Tensor self_rows = by_head(centers);
  const at::Tensor q = w[1].select(2, 0);
  const at::Tensor query = self_rows.bmm(w[1].select(2, 1));
  const at::Tensor to_neighbors =
      at::leaky_relu(query.add(z.bmm(q).transpose(1, 2)), 0.2).exp().mul(adjacency);
  const at::Tensor to_self = at::leaky_relu(query.add(self_rows.bmm(q)), 0.2).exp();
  const at::Tensor sum =
      to_neighbors.bmm(z).add(to_self.mul(self_rows)).div(to_neighbors.sum(2, true).add(to_self));
  return sum.transpose(0, 1).reshape({nodes, -1}).add(w[2]);
}

}  // namespace

const ReferenceLayer kReferenceGcn = {2, ApplyDenseGcn};
const ReferenceLayer kReferenceGraphSage = {3, ApplyDenseGraphSage};
const ReferenceLayer kReferenceGat = {3, ApplyDenseGat};

at::Tensor ComputeReferenceStack(const ReferenceLayer& layer, const at::Tensor& adjacency,
                                 at::Tensor h, const Tensors& weights) {
  for (size_t first = 0; first < weights.size(); first += layer.weight_count) {
    if (first > 0) h = h.relu();
    h = layer.apply(adjacency, h, h, Weights(weights).subspan(first));
  }
  return h;
}

at::Tensor ComputeReferenceJkNet(const at::Tensor& adjacency, const at::Tensor& features,
                                 const Tensors& weights) {
  Tensors states;
  for (size_t first = 0; first + 2 < weights.size(); first += 2) {
    const at::Tensor h = first == 0 ? features : states.back();
    states.push_back(ApplyDenseGcn(adjacency, h, h, Weights(weights).subspan(first)).relu());
  }
  return at::cat(states, 1).mm(weights[weights.size() - 2]).add(weights.back());
}

void ExpectModelMatches(const ModelSpec& model, const Settings& changes,
                        const DenseForwardFunction& reference, c10::Device device,
                        int64_t max_depth) {
  for (const int64_t depth : {int64_t{1}, int64_t{2}, int64_t{3}, max_depth}) {
    if (depth < std::ranges::find(model.description.options, "layers", &Option::name)->min)
      continue;
    Settings settings = GetDefaultSettings(model, {}, changes);
    settings["layers"] = depth;
    const TestRun run(MakeSmallData(), model, settings, device);
    const DeviceGraph& device_graph = *run.batch().graph;
    const Tensors copies = CopyToDouble(run.weights());
    const BlockList full = device_graph.GetFullBlocks(static_cast<int>(depth));
    for (const at::Tensor& kept :
         {at::Tensor(), device_graph.SampleEdgeMask(CopyToDevice<int32_t>({50}, device),
                                                    MakeRngAtStep(0, device))}) {
      SCOPED_TRACE(testing::Message() << "depth " << depth << (kept.defined() ? ", dropped" : ""));
      const MaskedGraph masked_graph(device_graph, kept);
      const auto compute_expected = [&] {
        return reference(run.GetAdjacency(kept), run.GetDenseFeatures(), copies);
      };
      ExpectSameWithGradients(run.Forward(ForwardContext(full, masked_graph)), run.weights(),
                              compute_expected(), copies, 1e-4);
      ExpectSameWithGradients(
          run.Forward(ForwardContext(run.batch().blocks, masked_graph)), run.weights(),
          compute_expected().index_select(0, run.GetTrainingNodes()), copies, 1e-4);
    }
  }
}

}  // namespace augbench
