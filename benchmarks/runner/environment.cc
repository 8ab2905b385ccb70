#include "benchmarks/runner/environment.h"

#include <link.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMembership = "/proc/self/cgroup";
constexpr const char* kMount = "/sys/fs/cgroup";

// Returns a value <= 0 if unlimited: cgroup v2 writes "max", which parses as 0, and v1 writes -1.
double ReadCpuQuota(const fs::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return period > 0 ? std::ceil(quota / period) : 0;
}

double ReadMemoryLimit(const fs::path& group) {
  double bytes = 0;
  std::ifstream(group / "memory.max") >> bytes;
  std::ifstream(group / "memory.limit_in_bytes") >> bytes;
  return bytes;
}

std::optional<double> FindSmallestLimit(const fs::path& membership, const fs::path& mount,
                                        const char* controller,
                                        double (*read_limit)(const fs::path&)) {
  std::vector<double> limits;
  std::ifstream lines(membership);
  for (std::string line; std::getline(lines, line);) {
    const std::array<std::string, 3> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    const auto& [number, controllers, path] = fields;
    if (!controllers.empty() && !absl::c_contains(absl::StrSplit(controllers, ','), controller))
      continue;
    fs::path group = mount / controllers;
    for (const fs::path& part : fs::path(path)) {
      group /= part.relative_path();
      if (const double limit = read_limit(group); limit > 0) limits.push_back(limit);
    }
  }
  if (limits.empty()) return std::nullopt;
  return std::ranges::min(limits);
}

// MemAvailable includes the reclaimable page cache, unlike MemFree.
double ReadAvailableMemory() {
  std::ifstream words("/proc/meminfo");
  for (std::string word; words >> word;) {
    if (double kibibytes = 0; word == "MemAvailable:" && words >> kibibytes)
      return kibibytes * 1024;
  }
  return HUGE_VAL;
}

// Returns 0 unless the environment variable holds a number.
double GetEnvironmentNumber(const char* name) {
  const char* text = std::getenv(name);
  double number = 0;
  return text != nullptr && absl::SimpleAtod(text, &number) ? number : 0;
}

// Slurm enforces an allocation through cgroups only if the site configures it. Both variables are
// in MiB, and 0 means all of the node's memory.
double GetSlurmMemoryLimit() {
  double mebibytes = GetEnvironmentNumber("SLURM_MEM_PER_NODE");
  if (mebibytes <= 0) {
    mebibytes = GetEnvironmentNumber("SLURM_MEM_PER_CPU") *
                std::max(1.0, GetEnvironmentNumber("SLURM_CPUS_ON_NODE"));
  }
  return mebibytes > 0 ? mebibytes * (1 << 20) : HUGE_VAL;
}

constexpr std::string_view kRelease = "0.1.0";
constexpr size_t kHashBytes = 6;

// Each note is a header, a name and a body, of which the last two start on aligned offsets.
std::string_view FindHash(const char* notes, size_t size, size_t alignment) {
  const auto aligned = [&](size_t offset) { return (offset + alignment - 1) & ~(alignment - 1); };
  for (size_t start = 0; start < size;) {
    const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes + start);
    const size_t body = aligned(start + sizeof(*note) + note->n_namesz);
    if (note->n_type == NT_GNU_BUILD_ID) return {notes + body, note->n_descsz};
    start = aligned(body + note->n_descsz);
  }
  return {};
}

int VisitProgram(dl_phdr_info* program, size_t /*size*/, void* result) {
  auto& hash = *static_cast<std::string_view*>(result);
  for (const ElfW(Phdr) & segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
    if (segment.p_type != PT_NOTE || !hash.empty()) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
    const auto* notes = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
    hash = FindHash(notes, segment.p_memsz, segment.p_align);
  }
  return 1;  // the program comes first, so stop before its libraries
}

}  // namespace

std::optional<int> ReadCgroupCpuLimit(const fs::path& membership, const fs::path& mount) {
  return std::optional<int>(FindSmallestLimit(membership, mount, "cpu", ReadCpuQuota));
}

std::optional<double> ReadCgroupMemoryLimit(const fs::path& membership, const fs::path& mount) {
  return FindSmallestLimit(membership, mount, "memory", ReadMemoryLimit);
}

double GetMemoryLimit() {
  return std::min({ReadAvailableMemory(),
                   ReadCgroupMemoryLimit(kMembership, kMount).value_or(HUGE_VAL),
                   GetSlurmMemoryLimit()});
}

int GetCpuLimit() {
  std::array<cpu_set_t, 8> mask{};  // capacity for the 8,192 processors that Linux supports
  sched_getaffinity(0, sizeof(mask), mask.data());
  const int cores = std::max(1, CPU_COUNT_S(sizeof(mask), mask.data()));
  return std::min(cores, ReadCgroupCpuLimit(kMembership, kMount).value_or(cores));
}

std::string GetBuildId() {
  std::string_view hash;
  dl_iterate_phdr(VisitProgram, &hash);
  CHECK(!hash.empty()) << "linked without --build-id";
  return absl::StrCat(kRelease, "+", absl::BytesToHexString(hash.substr(0, kHashBytes)));
}

std::string GetUtcTimestamp() {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone());
}

}  // namespace augbench
