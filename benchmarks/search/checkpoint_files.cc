#include "benchmarks/search/checkpoint_files.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "datasets/fingerprint.h"
#include "gnn/base/file.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

namespace fs = std::filesystem;

constexpr const char* kExtension = ".safetensors";

fs::path GetDirectory(const fs::path& store_path) { return store_path.string() + ".checkpoints"; }

// The same for every spelling of a path. Only the name of a path has a slash.
std::string GetPrefix(const std::string& dataset) {
  std::error_code error;
  const std::string name = dataset.contains('/') ? fs::canonical(dataset, error).string() : dataset;
  return ComputeFingerprint(name).substr(0, 12) + "-";
}

std::string GetSuffix(std::string_view metric) { return absl::StrCat("-", metric, kExtension); }

// Returns the model in `path` if its validation scores are comparable with those of `model`.
std::optional<SavedModel> ReadComparableModel(const fs::path& path, const SavedModel& model) {
  absl::StatusOr<SavedModel> earlier = ReadSavedModel(path);
  if (!earlier.ok() || earlier->data_hash != model.data_hash ||
      earlier->split_hash != model.split_hash || earlier->metric != model.metric)
    return std::nullopt;
  return *std::move(earlier);
}

std::string DescribeModel(const SavedModel& model) {
  return absl::StrCat("the ", model.model, " + ", model.method, " of ", model.created_at);
}

// Returns why `earlier` is the better model, or nullopt if it is not.
std::optional<std::string> ExplainPreference(const SavedModel& earlier, const SavedModel& model) {
  const size_t count = std::min(earlier.split_scores.size(), model.split_scores.size());
  const auto get_score = [&](const SavedModel& saved) {
    return count > 1 ? ComputeSummary(std::span(saved.split_scores).first(count)).mean
                     : saved.validation;
  };
  const double lead = get_score(model) - get_score(earlier);
  const std::string scores =
      absl::StrFormat("%.2f against %.2f", get_score(earlier), get_score(model));
  if (lead < 0)
    return absl::StrCat(DescribeModel(earlier), " is better on validation: ", scores, ".");
  // A search on fewer splits maximizes exactly the compared score, so its lead must exceed the
  // noise.
  const double standard_error =
      ComputeSummary(earlier.split_scores).deviation / std::sqrt(std::max<size_t>(count, 1));
  if (earlier.split_scores.size() == count || lead > 2 * standard_error) return std::nullopt;
  return absl::StrCat(DescribeModel(earlier),
                      " was confirmed on more splits, and is within noise on validation: ", scores,
                      ".");
}

}  // namespace

absl::Status CheckCheckpointReplaceable(const fs::path& path) {
  const absl::StatusOr<int64_t> size = GetFileSize(path);
  if (!size.ok() && !absl::IsNotFound(size.status())) return size.status();
  if (size.value_or(0) > 0 && absl::IsInvalidArgument(ReadSavedModel(path).status())) {
    return absl::AlreadyExistsError(absl::StrCat(
        path.string(),
        ": holds something other than a checkpoint; move it or choose another --checkpoint"));
  }
  RETURN_IF_ERROR(CreateDirectories(fs::absolute(path).parent_path()));
  return AtomicFileWriter::Create(path).status();
}

absl::StatusOr<std::vector<std::string>> SaveCheckpointFiles(
    const SavedModel& model, const fs::path& store_path,
    const std::optional<fs::path>& requested_path) {
  std::vector<std::string> messages;
  const fs::path path =
      GetDirectory(store_path) /
      absl::StrCat(GetPrefix(model.dataset),
                   ComputeFingerprint(model.data_hash + model.split_hash).substr(0, 8),
                   GetSuffix(GetMetricName(model.metric)));
  const auto explain_preference = std::bind_back(ExplainPreference, std::cref(model));
  std::optional<SavedModel> earlier = ReadComparableModel(path, model);
  if (const std::optional<std::string> reason = earlier.and_then(explain_preference);
      earlier && reason) {
    RETURN_IF_ERROR(WriteSavedModel(path, *earlier));  // makes it the latest
    messages.push_back(absl::StrCat("Without --checkpoint, `augbench predict` keeps using ",
                                    path.string(), ", as ", *reason));
  } else {
    RETURN_IF_ERROR(WriteSavedModel(path, model));
    if (earlier && earlier->settings != model.settings)
      messages.push_back(absl::StrCat("This model replaces ", DescribeModel(*earlier),
                                      ", which is no better on validation."));
    if (!requested_path) messages.push_back("Checkpoint: " + path.string());
  }
  if (!requested_path) return messages;
  RETURN_IF_ERROR(CheckCheckpointReplaceable(*requested_path));
  earlier = ReadComparableModel(*requested_path, model);
  if (const std::optional<std::string> reason = earlier.and_then(explain_preference);
      earlier && reason) {
    const std::string backup =
        absl::StrFormat("%s.validation-%.2f", requested_path->string(), earlier->validation);
    RETURN_IF_ERROR(CheckCheckpointReplaceable(backup));
    RETURN_IF_ERROR(WriteSavedModel(backup, *earlier));
    messages.push_back(absl::StrCat("The earlier checkpoint is now ", backup, ", as ", *reason));
  }
  RETURN_IF_ERROR(WriteSavedModel(*requested_path, model));
  messages.push_back("Checkpoint: " + requested_path->string());
  return messages;
}

std::optional<fs::path> FindCheckpointFile(const fs::path& store_path, const std::string& dataset,
                                           const std::optional<std::string>& metric) {
  std::optional<fs::directory_entry> latest;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(GetDirectory(store_path), error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(GetPrefix(dataset)) &&
        name.ends_with(metric ? GetSuffix(*metric) : kExtension) &&
        (!latest || entry.last_write_time(error) > latest->last_write_time(error)))
      latest = entry;
  }
  return latest.transform([](const fs::directory_entry& entry) { return entry.path(); });
}

}  // namespace augbench
