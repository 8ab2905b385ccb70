// Where `tune` saves its winner, and where `predict` finds it.

#ifndef BENCHMARKS_SEARCH_CHECKPOINT_FILES_H_
#define BENCHMARKS_SEARCH_CHECKPOINT_FILES_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/search/saved_model.h"

namespace augbench {

// Fails if `path` holds something other than a checkpoint, or if its directory cannot be written.
absl::Status CheckCheckpointReplaceable(const std::filesystem::path& path);

// Saves `model` in STORE.checkpoints, which has a file for each version of a dataset and metric,
// unless that file has a better model. Also saves it to any `requested_path`, where a
// better model is first copied to a file named after it. Returns a sentence on each file.
absl::StatusOr<std::vector<std::string>> SaveCheckpointFiles(
    const SavedModel& model, const std::filesystem::path& store_path,
    const std::optional<std::filesystem::path>& requested_path);

// Returns the store's file for the dataset of that name, from the latest study with any `metric`.
std::optional<std::filesystem::path> FindCheckpointFile(const std::filesystem::path& store_path,
                                                        const std::string& dataset,
                                                        const std::optional<std::string>& metric);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_CHECKPOINT_FILES_H_
