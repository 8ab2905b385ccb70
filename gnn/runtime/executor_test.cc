#include "gnn/runtime/executor.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/ones.h>

#include "gnn/runtime/cuda_graph_runner.h"
#include "gnn/testing/on_each_device.h"

namespace augbench {

namespace {

BACKEND_TEST_SUITE(ExecutorTest, ListDevices());

TEST_P(ExecutorTest, ReportsOutOfMemoryAndRecovers) {
  Executor executor(device());
  // On a GPU the failure occurs during a capture, which is the hardest state to recover from.
  const absl::Status status = executor.Run([] {
    CudaGraphRunner graph_runner(device());
    for (const int64_t size : {int64_t{1}, int64_t{1} << 50})
      graph_runner([&] { at::empty({size}, device()).zero_(); });
  });
  EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted) << status;

  float sum = 0;
  EXPECT_EQ(executor.Run([&] { sum = at::ones({3}, device()).sum().item<float>(); }),
            absl::OkStatus());
  EXPECT_EQ(sum, 3);
}

TEST_P(ExecutorTest, ConvertsAnExceptionToAStatus) {
  EXPECT_EQ(Executor(device()).Run([] { TORCH_CHECK(false, "the cause"); }),
            absl::InternalError("the cause"));
}

}  // namespace

}  // namespace augbench
