#include "gnn/runtime/processor.h"

#include <cstdlib>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "hwy/targets.h"
#include "hwy/timer.h"

namespace augbench {

namespace {

// Querying the targets resets dispatch to the best one, even if it is disabled, so this restores
// it.
int64_t RefreshSupportedTargets() {
  const int64_t targets = hwy::SupportedTargets();
  hwy::GetChosenTarget().Update(targets);
  return targets;
}

}  // namespace

void LimitInstructionSet() {
  struct Limit {
    std::string_view capability;
    int64_t best_target;
    const char* mkl_branch;
    const char* onednn_isa;
  };
  const char* capability = std::getenv("ATEN_CPU_CAPABILITY");
  for (const Limit& limit : {Limit{"avx2", HWY_AVX2, "AVX2", "AVX2"},
                             Limit{"default", HWY_SSE2, "COMPATIBLE", "SSE41"}}) {
    if (capability == nullptr || capability != limit.capability) continue;
    hwy::DisableTargets(limit.best_target - 1);  // better targets have lower bits
    setenv("MKL_CBWR", limit.mkl_branch, /*overwrite=*/0);
    setenv("ONEDNN_MAX_CPU_ISA", limit.onednn_isa, /*overwrite=*/0);
  }
  RefreshSupportedTargets();
}

std::string DescribeProcessor() {
  char name[100] = "unknown processor";
  hwy::platform::GetCpuString(name);
  const int64_t targets = RefreshSupportedTargets();
  const char* instructions = "SSE2";
  if ((targets & HWY_AVX2) != 0) instructions = "AVX2";
  if ((targets & HWY_AVX3) != 0) instructions = "AVX-512";
  return absl::StrCat(absl::StripAsciiWhitespace(name), ", ", instructions);
}

}  // namespace augbench
