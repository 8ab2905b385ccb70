#ifndef GNN_TESTING_ON_EACH_DEVICE_H_
#define GNN_TESTING_ON_EACH_DEVICE_H_

#include <c10/core/Device.h>

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"

namespace augbench {

struct Backend {
  std::string name;
  int64_t simd_target = 0;  // 0 for the best one
  bool cuda = false;

  friend void PrintTo(const Backend& backend, std::ostream* out) { *out << backend.name; }
};

// The CPU and the GPU.
std::vector<Backend> ListDevices();
// Every instruction set that the kernels are built for and that this CPU has, and the GPU.
std::vector<Backend> ListKernelTargets();

// Runs a test once per backend. Without a GPU, the CUDA instance is skipped with the reason.
class BackendTest : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override;
  void TearDown() override;

  static c10::Device device() { return GetParam().cuda ? c10::Device(c10::kCUDA, 0) : c10::kCPU; }

  // Calls `work` as the trainer would, which CudaGraphRunner needs on a GPU.
  static void Execute(absl::FunctionRef<void()> work);
};

// NOLINTBEGIN(bugprone-macro-parentheses): `suite` is a name being declared.
#define BACKEND_TEST_SUITE(suite, backends)                        \
  using suite = BackendTest;                                       \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::ValuesIn(backends), \
                           testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace augbench

#endif  // GNN_TESTING_ON_EACH_DEVICE_H_
