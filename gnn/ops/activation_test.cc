#include "gnn/ops/activation.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_ops.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(ActivationTest, ListKernelTargets());

TEST_P(ActivationTest, MatchesReference) {
  for (const int64_t width : {1, 7, 16, 37}) {
    for (const auto nonlinearity :
         {Nonlinearity::kNone, Nonlinearity::kRelu, Nonlinearity::kElu, Nonlinearity::kTanh}) {
      for (const double dropout : {0.0, 0.25}) {
        const Activation activation = {nonlinearity, dropout, MakeRngAtStep(5, device()),
                                       MakePermutation(50).to(device())};
        ExpectSameFunction(
            [&](const Tensors& x) { return Activate(x[0], activation); },
            [&](const Tensors& x) { return ComputeReferenceActivation(x[0], activation, 5); },
            {Randn({50, width})}, device());
      }
    }
  }
}

TEST_P(ActivationTest, DropsAtItsRateWithANewMaskPerStep) {
  const at::Tensor ones = Randn({2000, 64}).fill_(1).to(device());
  const auto kept = [&](int32_t step) {
    return Activate(ones, {Nonlinearity::kNone, 0.3, MakeRngAtStep(step, device()),
                           Iota(2000).to(device())})
        .sign();
  };
  EXPECT_NEAR(kept(0).mean().item<double>(), 0.7, 0.005);
  EXPECT_NEAR(kept(0).mul(kept(1)).mean().item<double>(), 0.49, 0.005);
  EXPECT_NEAR(kept(0).mul(kept(0).roll(1, 0)).mean().item<double>(), 0.49, 0.005);
  EXPECT_NEAR(kept(0).mul(kept(0).roll(1, 1)).mean().item<double>(), 0.49, 0.005);
}

TEST_P(ActivationTest, OverwritesOnlyUniquelyOwnedTensors) {
  const Activation relu = {Nonlinearity::kRelu};
  at::Tensor x = Randn({9, 5}).to(device());
  const at::Tensor before = x.clone();
  Activate(x, relu);
  Activate(x.detach(), relu);
  Activate(x.narrow(0, 0, 4), relu);
  EXPECT_TRUE(x.equal(before));

  const void* memory = x.data_ptr();
  const at::Tensor result = Activate(std::move(x), relu);
  EXPECT_EQ(result.data_ptr(), memory);
  EXPECT_TRUE(result.equal(before.relu()));
}

// The sum passes one gradient tensor to both activations, and the sigmoid saves its result.
TEST_P(ActivationTest, PreservesSharedGradientsAndSavedResults) {
  ExpectSameFunction(
      [](const Tensors& x) {
        return Activate(x[0].sigmoid(), {Nonlinearity::kTanh})
            .add(Activate(x[0].neg(), {Nonlinearity::kRelu}))
            .mul(2);
      },
      [](const Tensors& x) { return x[0].sigmoid().tanh().add(x[0].neg().relu()).mul(2); },
      {Randn({9, 5})}, device());
}

TEST_P(ActivationTest, DropsNothingWithADisabledRng) {
  const at::Tensor x = Randn({4, 4}).to(device());
  EXPECT_TRUE(Activate(x, {.dropout = 0.5}).equal(x));
}

}  // namespace

}  // namespace augbench
