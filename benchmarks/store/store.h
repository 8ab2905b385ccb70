// The SQLite store of runs.

#ifndef BENCHMARKS_STORE_STORE_H_
#define BENCHMARKS_STORE_STORE_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "benchmarks/store/run_record.h"

namespace augbench {

// Curves are most of a store's size, so read them only where they are needed.
enum class Curves : uint8_t { kSkip, kRead };

// The runs that one command requested, whether it trained them or reused them.
struct StudyRecord {
  enum class Kind : uint8_t {
    kRun,
    kTune,
    kMerge,  // runs were added by shards or by `merge`; has no keys and stands for the whole store
  };

  Kind kind = Kind::kMerge;
  std::vector<std::string> run_keys;  // sorted when read

  bool operator==(const StudyRecord&) const = default;
};

// Fails if Store::Put would reject the run.
absl::Status CheckStorable(const RunRecord& run);

// Runs by key, in one SQLite file whose format docs/results.md describes. Threads may share a
// Store, and processes on one host may share its file. Every error names the file.
class Store {
 public:
  // Called for each run; an error stops the iteration. Must not call the store.
  using Visitor = absl::FunctionRef<absl::Status(const RunRecord&)>;

  // Creates the store, and its directory, if missing. A file that is not a store, is corrupt or
  // comes from a newer release is rejected and left as it was.
  static absl::StatusOr<Store> OpenForWriting(const std::filesystem::path& path);

  // The same, but locks out all other connections until it is closed, and uses no shared memory.
  // OpenForWriting does so too on a network file system.
  static absl::StatusOr<Store> OpenExclusively(const std::filesystem::path& path);

  // Never creates or alters a store. Returns NotFound if there is none yet.
  static absl::StatusOr<Store> OpenForReading(const std::filesystem::path& path);

  Store(Store&&) noexcept;
  Store& operator=(Store&&) noexcept;
  ~Store();

  // Commits the run to disk. It replaces a failed run with the same key, but never an ok one. A
  // failed run keeps no scores: they read back as 0.
  absl::Status Put(const RunRecord& run) { return PutRuns({&run, 1}); }

  // Commits all of the runs or none.
  absl::Status PutRuns(std::span<const RunRecord> runs);

  // The same for imported runs, each of which replaces any run with its key, even an ok one.
  absl::Status ReplaceImported(std::span<const RunRecord> runs);

  // Replaces any description with the same hash and name.
  absl::Status PutDataset(const DatasetRecord& dataset);

  // In order of hash and name. Runs from format 1 may have data that is not among them.
  absl::StatusOr<std::vector<DatasetRecord>> ListDatasets() const;

  // Makes `study` the latest. Earlier studies of kind kTune are kept, and the others are deleted.
  absl::Status PutStudy(const StudyRecord& study);

  // Returns a kMerge study if the store records none.
  absl::StatusOr<StudyRecord> GetLatestStudy() const;

  // Returns the studies of kind kTune, oldest first.
  absl::StatusOr<std::vector<StudyRecord>> ListTuneStudies() const;

  // Returns for each prefix the keys of the ok runs that start with it.
  absl::StatusOr<std::vector<std::vector<std::string>>> ListOkKeys(
      std::span<const std::string> prefixes) const;

  // Visits a snapshot of all runs, in an order that does not depend on when they were stored.
  absl::Status ForEachRun(Curves curves, Visitor visit) const;

  // Visits the runs with these keys in the order given, skipping keys that are not stored.
  absl::Status ForEachRun(std::span<const std::string> keys, Curves curves, Visitor visit) const;

  // Checkpoints the write-ahead log of every store that this process has open for writing. Best
  // effort.
  static void CheckpointWal();

  const std::filesystem::path& path() const;

 private:
  class Connection;

  explicit Store(std::unique_ptr<Connection> connection);

  std::unique_ptr<Connection> connection_;
};

}  // namespace augbench

#endif  // BENCHMARKS_STORE_STORE_H_
