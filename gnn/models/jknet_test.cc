#include "gnn/models/jknet.h"

#include "gnn/testing/on_each_device.h"
#include "gnn/testing/reference_layers.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(JkNetTest, ListDevices());

TEST_P(JkNetTest, MatchesTheDenseFormula) {
  ExpectModelMatches(JkNet(), {}, ComputeReferenceJkNet, device());
}

}  // namespace

}  // namespace augbench
