#ifndef BENCHMARKS_STORE_RUN_LOCK_H_
#define BENCHMARKS_STORE_RUN_LOCK_H_

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace augbench {

// An exclusive lock on one run, across all threads and processes that have the store open. The
// kernel releases it when the process exits, so a crash leaves no stale lock.
class RunLock {
 public:
  // The store must be open for writing, and `key` must start with hexadecimal digits. If the lock
  // is held, blocks if `wait` and otherwise returns nullopt.
  static absl::StatusOr<std::optional<RunLock>> Acquire(const std::filesystem::path& store,
                                                        std::string_view key, bool wait);

  RunLock(RunLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  RunLock& operator=(RunLock&&) = delete;
  ~RunLock();

 private:
  explicit RunLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace augbench

#endif  // BENCHMARKS_STORE_RUN_LOCK_H_
