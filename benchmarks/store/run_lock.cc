#include "benchmarks/store/run_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "absl/log/check.h"
#include "absl/strings/numbers.h"

namespace augbench {

// Locks one byte of the write-ahead log, usually far past its end. The log exists while the store
// is open, and SQLite does not lock it. SQLite does lock the store's other two files, and closing
// any descriptor of those would release its locks.
absl::StatusOr<std::optional<RunLock>> RunLock::Acquire(const std::filesystem::path& store,
                                                        std::string_view key, bool wait) {
  struct flock byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1};
  CHECK(absl::SimpleHexAtoi(key.substr(0, 15), &byte.l_start)) << key;
  std::error_code ignored_error;  // if missing, opening fails
  const std::string log = std::filesystem::canonical(store, ignored_error).string() + "-wal";
  RunLock lock(open(log.c_str(), O_WRONLY | O_CLOEXEC));
  if (lock.descriptor_ >= 0) {
    if (TEMP_FAILURE_RETRY(fcntl(lock.descriptor_, wait ? F_OFD_SETLKW : F_OFD_SETLK, &byte)) == 0)
      return std::optional(std::move(lock));
    if (errno == EAGAIN || errno == EACCES) return std::optional<RunLock>();
  }
  return absl::ErrnoToStatus(errno, store.string() + "-wal");
}

RunLock::~RunLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace augbench
