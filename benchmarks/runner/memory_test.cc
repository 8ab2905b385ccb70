#include "benchmarks/runner/memory.h"

#include "gtest/gtest.h"

namespace augbench {

namespace {

TEST(MemoryTest, RunsShareOnlyTheirOwnDataset) {
  const MemoryEstimate a = {"a", 100, 1};
  EXPECT_EQ(SumMemoryEstimates({{a, a, {"b", 1000, 10}}}) - SumMemoryEstimates({}), 1112);
}

}  // namespace

}  // namespace augbench
