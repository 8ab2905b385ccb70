#include "gnn/runtime/processor.h"

#include <cstdlib>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hwy/per_target.h"
#include "hwy/targets.h"

namespace augbench {

namespace {

// Returns the value of MKL_CBWR after LimitInstructionSet under that capability.
std::string ApplyCapability(const char* capability) {
  unsetenv("MKL_CBWR");
  setenv("ATEN_CPU_CAPABILITY", capability, 1);
  LimitInstructionSet();
  const char* branch = std::getenv("MKL_CBWR");
  return branch == nullptr ? "" : branch;
}

TEST(ProcessorTest, LimitsKernelsAndMklToTheCapability) {
  const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  EXPECT_EQ(ApplyCapability("avx512"), "");

  EXPECT_EQ(ApplyCapability("avx2"), "AVX2");
  EXPECT_THAT(DescribeProcessor(), testing::EndsWith(has_avx2 ? ", AVX2" : ", SSE2"));

  EXPECT_EQ(ApplyCapability("default"), "COMPATIBLE");
  EXPECT_THAT(DescribeProcessor(), testing::EndsWith(", SSE2"));
  EXPECT_EQ(hwy::DispatchedTarget(), HWY_SSE2);
  hwy::DisableTargets(0);
}

}  // namespace

}  // namespace augbench
