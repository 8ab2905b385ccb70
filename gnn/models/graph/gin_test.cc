#include "gnn/models/graph/gin.h"

#include "gnn/testing/batch_models.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GinTest, ListDevices());

at::Tensor ComputeReferenceGin(ReferenceInputs& reference) {
  at::Tensor h = reference.features;
  at::Tensor logits = h.new_zeros({});
  for (int block = 0; block <= 4; ++block) {
    if (block > 0) h = h.add(reference.adjacency.mm(h));
    for (int half = 0; half < 2; ++half)
      h = reference.ApplyBatchNorm(h.mm(reference.TakeWeight())).relu();
    logits = logits.add(reference.ApplyAffine(
        reference.PoolEachGraph(h, [](const at::Tensor& x) { return x.sum(0); })));
  }
  return logits;
}

TEST_P(GinTest, MatchesTheDenseFormulaAloneAndInABatch) {
  ExpectGraphModelMatches(Gin(), {{"hidden", int64_t{20}}}, ComputeReferenceGin, device());
}

TEST_P(GinTest, IgnoresNodeOrder) { ExpectIgnoresNodeOrder(Gin(), device()); }

}  // namespace

}  // namespace augbench
