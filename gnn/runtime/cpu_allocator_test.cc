#include "gnn/runtime/cpu_allocator.h"

#include <ATen/ops/full.h>

#include <cstdint>
#include <deque>
#include <thread>

#include "gtest/gtest.h"

namespace augbench {

namespace {

TEST(CpuAllocatorTest, LiveTensorsNeverShareMemoryAndStayAligned) {
  InstallCpuAllocator();
  std::deque<at::Tensor> live;
  // More sizes and bytes than a thread keeps; the last tensors outlive their thread.
  std::thread([&] {
    for (int i = 0; i < 1000; ++i) {
      live.push_back(at::full({int64_t{1000} * (i * 7 % 150)}, i, at::kInt));
      EXPECT_EQ(reinterpret_cast<uintptr_t>(live.back().data_ptr()) % 64, 0);
      if (live.size() < 20) continue;
      EXPECT_TRUE(live.front().eq(i - 19).all().item<bool>());
      live.pop_front();
    }
  }).join();
}

TEST(CpuAllocatorTest, ReusesTheBlockThatWasFreedLast) {
  InstallCpuAllocator();
  const void* freed = at::full({100000}, 1).data_ptr();
  std::thread([&] { EXPECT_NE(at::full({100000}, 1).data_ptr(), freed); }).join();
  EXPECT_EQ(at::full({100000}, 1).data_ptr(), freed);
}

}  // namespace

}  // namespace augbench
