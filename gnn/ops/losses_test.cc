#include "gnn/ops/losses.h"

#include <ATen/ops/binary_cross_entropy_with_logits.h>

#include <cmath>

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(LossesTest, ListKernelTargets());

at::Tensor ComputeReferenceEntropies(const at::Tensor& x) {
  return x.softmax(1).mul(x.log_softmax(1)).sum(1).neg();
}

TEST_P(LossesTest, MatchReference) {
  for (const int64_t rows : {1, 70, 1100}) {
    for (const int64_t classes : {2, 7, 40}) {
      const at::Tensor targets = Randn({rows, classes}).sigmoid();
      const at::Tensor logits = Randn({rows, classes}).mul(2);
      ExpectSameFunction(
          [&](const Tensors& x) { return ComputeCrossEntropy(x[0], targets.to(device())); },
          [&](const Tensors& x) { return x[0].log_softmax(1).mul(targets).sum(1).mean().neg(); },
          {logits}, device());
      ExpectSameFunction([](const Tensors& x) { return ComputeEntropy(x[0]); },
                         [](const Tensors& x) { return ComputeReferenceEntropies(x[0]).mean(); },
                         {logits}, device());
      ExpectSameFunction(
          [](const Tensors& x) { return ComputeKlDivergence(x[0], x[1]); },
          [](const Tensors& x) {
            return x[0].softmax(1).mul(x[0].log_softmax(1).sub(x[1].log_softmax(1))).sum(1).mean();
          },
          {logits, Randn({rows, classes})}, device());
      EXPECT_TRUE(IsClose(Softmax(logits.to(device())), logits.softmax(1)));
      EXPECT_TRUE(
          IsClose(ComputeRowEntropies(logits.to(device())), ComputeReferenceEntropies(logits)));
    }
  }
}

TEST_P(LossesTest, HandleLargeLogitsAndPropagateNaN) {
  const at::Tensor logits = Randn({30, 5}).mul(500);
  const at::Tensor targets = Randn({30, 5}).softmax(1);
  const auto loss = [&] { return ComputeCrossEntropy(logits.to(device()), targets.to(device())); };
  EXPECT_TRUE(IsClose(loss(), logits.log_softmax(1).mul(targets).sum(1).mean().neg()));
  logits[3][2].fill_(NAN);
  EXPECT_TRUE(std::isnan(loss().item<float>()));
}

TEST_P(LossesTest, BinaryCrossEntropyMatchesLibtorchWithWeightedSoftLabels) {
  const at::Tensor labels = Randn({11, 5}).sigmoid();
  const at::Tensor weights = Randn({11, 1}).exp();
  ExpectSameFunction(
      [&](const Tensors& x) {
        return ComputeBinaryCrossEntropy(x[0], labels.to(device()), weights.to(device()));
      },
      [&](const Tensors& x) {
        return at::binary_cross_entropy_with_logits(x[0], labels.to(at::kDouble),
                                                    weights.to(at::kDouble))
            .mul(5);
      },
      {Randn({11, 5}).mul(4)}, device());
}

}  // namespace

}  // namespace augbench
