// This process's CPU limit, memory limit, build id and clock.

#ifndef BENCHMARKS_RUNNER_ENVIRONMENT_H_
#define BENCHMARKS_RUNNER_ENVIRONMENT_H_

#include <filesystem>
#include <optional>
#include <string>

namespace augbench {

// The cores that this process may use: its affinity mask, or its cgroup's quota if that is less.
int GetCpuLimit();

// The smallest CPU quota, rounded up to cores, on the cgroups (version 1 or 2) that `membership`
// lists in the form of /proc/self/cgroup, and on their ancestors under `mount`.
std::optional<int> ReadCgroupCpuLimit(const std::filesystem::path& membership,
                                      const std::filesystem::path& mount);

// The bytes that this process may use: the least of what the machine has available now, its
// cgroup's limit and its Slurm allocation.
double GetMemoryLimit();

// Like ReadCgroupCpuLimit, for the memory limit in bytes.
std::optional<double> ReadCgroupMemoryLimit(const std::filesystem::path& membership,
                                            const std::filesystem::path& mount);

// The release and the linker's hash of this binary, e.g. "0.1.0+3f9c2b7a41d0". It changes whenever
// the code does.
std::string GetBuildId();

// The current time in RFC 3339, e.g. "2027-01-31T12:00:00Z".
std::string GetUtcTimestamp();

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_ENVIRONMENT_H_
