#include "datasets/synthetic_graphs.h"

#include "datasets/fingerprint.h"
#include "datasets/summary.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

TEST(SyntheticGraphsTest, SameTypeEdgeFractionPredictsTheClass) {
  const Dataset dataset = GenerateGraphSet();
  int right = 0;
  for (int32_t graph = 0; graph < dataset.examples(); ++graph) {
    int adjacency = 0;
    int same_type_count = 0;
    for (int32_t node = dataset.graph_starts[graph]; node < dataset.graph_starts[graph + 1];
         ++node) {
      for (const int32_t neighbor : dataset.graph.row(node)) {
        ++adjacency;
        same_type_count += dataset.node_types[neighbor] == dataset.node_types[node];
      }
    }
    right += (same_type_count < 0.45 * adjacency ? 1 : 0) == dataset.labels[graph];
  }
  EXPECT_NEAR(right / 300.0, 0.86, 0.05);
}

// Stored runs and the accuracy gate's baseline are valid only for exactly these graphs.
TEST(SyntheticGraphsTest, NeverChanges) {
  EXPECT_EQ(ComputeFingerprint(GenerateGraphSet()), "902f6b549563c53194f902e679d527b2");
  EXPECT_EQ(GetDatasetCounts(GenerateGraphSet()), FindInCatalog(kSyntheticGraphsName)->counts);
}

}  // namespace

}  // namespace augbench
