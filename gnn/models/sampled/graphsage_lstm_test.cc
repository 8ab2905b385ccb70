#include "gnn/models/sampled/graphsage_lstm.h"

#include <ATen/ops/lstm_cell.h>

#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_sampled.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSageLstmTest, ListDevices());

// Feeds every node to every row in sequence, and keeps the new state only where there is an edge.
at::Tensor ComputeReferenceLstm(ReferenceInputs& reference, const at::Tensor& h) {
  // libtorch's order of gates is input, forget, candidate, output.
  const auto next = [&] {
    const at::Tensor order = CopyToDevice<int32_t>({0, 2, 1, 3}, at::kCPU);
    return reference.TakeWeight().unflatten(-1, {4, -1}).index_select(-2, order);
  };
  const at::Tensor input = next().flatten(1).t();
  const at::Tensor recurrent = next().flatten(1).t();
  const at::Tensor bias = next().add(Iota(4).eq(1).unsqueeze(1)).flatten();
  at::Tensor state = h.new_zeros({h.size(0), recurrent.size(1)});
  at::Tensor cell = state;
  for (int64_t node = 0; node < h.size(0); ++node) {
    const auto [new_state, new_cell] =
        at::lstm_cell(h[node].expand_as(h), {state, cell}, input, recurrent, bias);
    const at::Tensor has_edge = reference.adjacency.narrow(1, node, 1).gt(0);
    state = new_state.where(has_edge, state);
    cell = new_cell.where(has_edge, cell);
  }
  return state.mm(reference.TakeWeight());
}

TEST_P(GraphSageLstmTest, MatchesLibtorchsCell) {
  ExpectSampledModelMatches(GraphSageLstm(),
                            std::bind_front(ComputeReferenceSage, ComputeReferenceLstm), device());
}

}  // namespace

}  // namespace augbench
