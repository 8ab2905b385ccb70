#include "gnn/ops/column_blocked_csr.h"

#include <ATen/ops/eye.h>

#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_ops.h"
#include "gnn/testing/small_data.h"
#include "gnn/testing/tensors.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(ColumnBlockedCsrTest, ListKernelTargets());

TEST_P(ColumnBlockedCsrTest, MultipliesLikeTheDenseMatrixAndItsTranspose) {
  // The transposes of the larger two have several bands.
  for (const int32_t nodes : {5, 333, 1000}) {
    const FeatureMatrix features = std::get<FeatureMatrix>(MakeSmallData(nodes, 0, 0.3).features);
    const at::Tensor dense = ComputeReferenceProduct(
        features.positions, CopyToDevice(features.values, at::kCPU).unsqueeze(1),
        at::eye(features.positions.width, at::kDouble));
    for (const bool transpose : {false, true}) {
      const at::Tensor reference = transpose ? dense.t() : dense;
      const at::Tensor x = Randn({reference.size(1), 70});
      const at::Tensor out = Randn({reference.size(0), 70}).to(device());
      ColumnBlockedCsr(features, transpose, device()).MultiplyInto(x.to(device()), out);
      EXPECT_TRUE(IsClose(out, reference.mm(x.to(at::kDouble))));
    }
  }
}

}  // namespace

}  // namespace augbench
