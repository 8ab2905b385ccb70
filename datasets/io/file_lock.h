#ifndef DATASETS_IO_FILE_LOCK_H_
#define DATASETS_IO_FILE_LOCK_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"

namespace augbench {

// An exclusive lock on a cache entry, across threads and processes, so that the entry is computed
// once. On a file system without locks every caller proceeds.
class FileLock {
 public:
  // Creates the directory of `target` and waits for the lock. The previous holder may have created
  // `target` meanwhile.
  static absl::StatusOr<std::unique_ptr<FileLock>> Acquire(const std::filesystem::path& target);

  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace augbench

#endif  // DATASETS_IO_FILE_LOCK_H_
