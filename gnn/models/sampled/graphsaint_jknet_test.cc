#include "gnn/models/sampled/graphsaint_jknet.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_sampled.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(GraphSaintJkNetTest, ListDevices());

TEST_P(GraphSaintJkNetTest, MatchesTheDenseFormula) {
  ExpectSampledModelMatches(
      GraphSaintJkNet(), std::bind_front(ComputeReferenceSaint, ComputeReferenceSaintLayer, true),
      device());
}

}  // namespace

}  // namespace augbench
