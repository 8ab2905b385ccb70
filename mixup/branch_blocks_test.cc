#include "mixup/branch_blocks.h"

#include <ATen/ops/eye.h>

#include "gnn/loader/full_batch_loader.h"
#include "gnn/models/sampled/graphsage_mean.h"
#include "gnn/models/sampled/graphsaint_gat.h"
#include "gnn/models/sampled/graphsaint_gcn.h"
#include "gnn/nn/layerwise_model.h"
#include "gnn/runtime/transfer.h"
#include "gnn/testing/on_each_device.h"
#include "gnn/testing/test_run.h"
#include "mixup/one_stage_context.h"
#include "mixup/two_branch_context.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(BranchBlocksTest, ListDevices());

// The paper's formula on all nodes, from the layers' stages and without extended blocks.
at::Tensor ComputeReferenceLogits(const LayerwiseModel& model, const SparseMatrix& mean,
                                  at::Tensor plain, const Pairing& pairing, Stages stages) {
  const at::Tensor lambda = pairing.lambda.unsqueeze(1);
  const auto mix = [&](const at::Tensor& self_rows, const at::Tensor& other) {
    return other.index_select(0, pairing.partner).lerp(self_rows, lambda);
  };
  at::Tensor mixed = mix(plain, plain);
  for (int depth = 0; depth < model.depth(); ++depth) {
    const LayerwiseConv& layer = model.layer(depth);
    const Projections messages = layer.EncodeMessages(
        layer.ProjectMessages(HiddenFeatures(stages == Stages::kTwo ? plain : mixed)));
    const auto with_centers = [&](const at::Tensor& centers) {
      return Activate(
          layer.CombineMessages(messages, layer.ProjectSelf(HiddenFeatures(centers)), mean),
          {model.layer_options(depth).nonlinearity});
    };
    plain = with_centers(plain);
    mixed =
        mix(with_centers(mixed), with_centers(mixed.index_select(0, pairing.partner.argsort())));
  }
  return model.ComputeLogits(mixed, {});
}

TEST_P(BranchBlocksTest, GivesBothKindsOfMixupOnSampledModels) {
  const Dataset data = WithDenseFeatures(MakeSmallData());
  for (ModelSpec model : {GraphSageMean(), GraphSaintGcn(), GraphSaintGat()}) {
    model.loaders = {&FullBatchLoaderSpec()};
    SCOPED_TRACE(model.description.name);
    const TestRun run(data, model, GetDefaultSettings(model, {}), device());
    const auto& layerwise = dynamic_cast<const LayerwiseModel&>(run.state.model());
    const at::Tensor x = run.batch().features->Matmul(at::eye(data.feature_count(), device()));
    const BlockList full = run.batch().graph->GetFullBlocks(layerwise.depth());
    const SparseMatrix& mean = run.batch().masked_graph->GetNormalizedAdjacency(
        run.batch().graph->full(), Normalization::kMean);
    const Pairing pairing(MakePermutation(data.nodes()).to(device()),
                          Randn({data.nodes()}).sigmoid().to(device()));
    const auto check = [&](const ForwardContext& forward_context, Stages stages) {
      EXPECT_TRUE(IsClose(layerwise.Forward(HiddenFeatures(x), forward_context),
                          ComputeReferenceLogits(layerwise, mean, x, pairing, stages), 1e-3));
    };
    check(
        TwoBranchContext(BranchBlocks(full, Stages::kTwo), *run.batch().masked_graph, {}, pairing),
        Stages::kTwo);
    check(OneStageContext(BranchBlocks(full, Stages::kOne), *run.batch().masked_graph, {}, pairing),
          Stages::kOne);
  }
}

}  // namespace

}  // namespace augbench
