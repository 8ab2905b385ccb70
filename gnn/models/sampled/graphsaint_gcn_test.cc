#include "gnn/models/sampled/graphsaint_gcn.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_sampled.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSaintGcnTest, ListDevices());

TEST_P(GraphSaintGcnTest, MatchesTheDenseFormula) {
  ExpectSampledModelMatches(
      GraphSaintGcn(), std::bind_front(ComputeReferenceSaint, ComputeReferenceSaintLayer, false),
      device());
}

}  // namespace

}  // namespace augbench
