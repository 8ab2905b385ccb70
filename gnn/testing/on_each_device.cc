#include "gnn/testing/on_each_device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>

#include "gnn/runtime/cuda.h"
#include "gnn/runtime/executor.h"
#include "gnn/runtime/processor.h"
#include "hwy/targets.h"

namespace augbench {

std::vector<Backend> ListDevices() { return {{.name = "cpu"}, {.name = "cuda", .cuda = true}}; }

std::vector<Backend> ListKernelTargets() {
  std::vector<Backend> backends = {ListDevices().back()};
  for (const int64_t target : {HWY_SSE2, HWY_AVX2, HWY_AVX3}) {
    if ((hwy::SupportedTargets() & target) != 0)
      backends.push_back({hwy::TargetName(target), target});
  }
  return backends;
}

void BackendTest::SetUp() {
  if (GetParam().cuda) {
    if (const auto gpus = ListGpuNames(); !gpus.ok()) GTEST_SKIP() << gpus.status().message();
  }
  hwy::SetSupportedTargetsForTest(GetParam().simd_target);
  if (GetParam().simd_target == 0) LimitInstructionSet();
  at::set_num_threads(1);
  at::manual_seed(0);
}

void BackendTest::TearDown() { hwy::SetSupportedTargetsForTest(0); }

void BackendTest::Execute(absl::FunctionRef<void()> work) {
  EXPECT_EQ(Executor(device()).Run(work), absl::OkStatus());
}

}  // namespace augbench
