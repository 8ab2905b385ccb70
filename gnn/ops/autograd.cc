#include "gnn/ops/autograd.h"

#include <torch/csrc/autograd/autograd.h>
#include <torch/csrc/autograd/function.h>

#include <algorithm>
#include <memory>
#include <type_traits>
#include <utility>

namespace augbench {

namespace {

using torch::autograd::variable_list;

class BackwardNode : public torch::autograd::Node {
 public:
  BackwardNode(torch::autograd::edge_list&& inputs, Backward backward)
      : Node(std::move(inputs)), backward_(std::move(backward)) {}

 private:
  variable_list apply(variable_list&& gradients) override {
    if (!gradients[0].defined()) return variable_list(num_outputs());
    at::Tensor gradient = std::exchange(gradients[0], {}).contiguous();
    return backward_(std::move(gradient));
  }

  Backward backward_;
};

// libtorch 2.11 holds nodes in a std::shared_ptr, and 2.14 in a c10::intrusive_ptr.
template <typename Node>
auto MakeNode(torch::autograd::edge_list inputs, Backward backward) {
  if constexpr (std::is_base_of_v<c10::intrusive_ptr_target, Node>) {
    return c10::make_intrusive<Node>(std::move(inputs), std::move(backward));
  } else {
    return std::make_shared<Node>(std::move(inputs), std::move(backward));
  }
}

}  // namespace

bool NeedsGradient(const at::Tensor& tensor) {
  return c10::GradMode::is_enabled() && tensor.defined() && tensor.requires_grad();
}

at::Tensor AttachBackward(at::Tensor output, const std::vector<at::Tensor>& inputs,
                          Backward backward) {
  if (std::ranges::any_of(inputs, NeedsGradient)) {
    torch::autograd::create_gradient_edge(
        output,
        MakeNode<BackwardNode>(torch::autograd::collect_next_edges(inputs), std::move(backward)));
  }
  return output;
}

std::vector<at::Tensor> ComputeGradients(const at::Tensor& scalar,
                                         const std::vector<at::Tensor>& inputs) {
  variable_list gradients = torch::autograd::grad({scalar}, inputs, {}, /*retain_graph=*/false,
                                                  /*create_graph=*/false, /*allow_unused=*/true);
  for (at::Tensor& gradient : gradients) {
    if (gradient.defined()) gradient = gradient.contiguous();
  }
  return gradients;
}

}  // namespace augbench
