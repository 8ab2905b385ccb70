#include "datasets/fetch.h"

#include <algorithm>
#include <fstream>
#include <string>
#include <system_error>

#include "absl/strings/strip.h"
#include "datasets/errors.h"
#include "datasets/io/download.h"
#include "datasets/io/npy.h"
#include "datasets/io/sha256.h"
#include "datasets/io/stream.h"
#include "datasets/layout.h"
#include "gnn/base/file.h"

namespace augbench {

namespace {

namespace fs = std::filesystem;

enum class CheckDepth : uint8_t {
  kQuick,     // reads only a small part of a file without a checksum
  kThorough,  // also unpacks such an archive, which compares its members' own checksums
};

absl::Status CheckSha256(const fs::path& path, const std::string& expected) {
  ASSIGN_OR_RETURN(const std::string found, ComputeFileSha256(path));
  if (found == expected) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat(path.string(), " is damaged or is not the published file: its SHA-256 is ",
                   found, ", not ", expected));
}

// Applies to a JSON object without nested objects.
absl::Status CheckJsonEnds(const fs::path& path) {
  constexpr int64_t kTailBytes = 8;
  ASSIGN_OR_RETURN(const int64_t size, GetFileSize(path));
  std::ifstream file(path, std::ios::binary);
  char first = 0;
  char last = 0;
  file >> first;
  file.seekg(std::max<int64_t>(0, size - kTailBytes));
  for (char byte = 0; file >> byte;) last = byte;
  return first == '{' && last == '}'
             ? absl::OkStatus()
             : MalformedInputError(path.string(), ": is truncated or is not JSON");
}

absl::Status CheckArchive(const fs::path& path, CheckDepth depth) {
  bool has_member = false;
  RETURN_IF_ERROR(ForEachArchiveMember(
      path, [&](const std::string& /*name*/, InputStream& stream) -> absl::StatusOr<bool> {
        has_member = true;
        if (depth == CheckDepth::kQuick) return false;
        RETURN_IF_ERROR(stream.SkipToEnd());
        return true;
      }));
  return has_member ? absl::OkStatus()
                    : MalformedInputError(path.string(), ": is an empty archive");
}

// Checks that `path` is the catalog's file: it has the published SHA-256 or, if there is none, it
// is a complete file of the type that its name indicates.
absl::Status CheckFile(const CatalogFile& file, const fs::path& path, CheckDepth depth) {
  if (!file.sha256.empty()) return CheckSha256(path, file.sha256);
  if (file.name.ends_with(".npy")) return CheckNpyLength(path);
  if (file.name.ends_with(".json")) return CheckJsonEnds(path);
  return CheckArchive(path, depth);
}

// Fails with the first file that `root` lacks.
absl::Status CheckPresent(const CatalogEntry& entry, const fs::path& root) {
  if (root.empty()) return absl::NotFoundError("it is not set");
  for (const CatalogFile& file : entry.files)
    RETURN_IF_ERROR(GetFileSize(root / entry.directory() / file.name).status());
  return absl::OkStatus();
}

// A user-supplied TU dataset may be extracted, or in another archive format.
absl::Status CheckSupplied(const CatalogEntry& entry, const fs::path& root) {
  std::error_code error;
  const bool repacked = entry.task() == TaskKind::kGraphs && !root.empty() &&
                        fs::is_directory(root / entry.directory(), error) &&
                        !absl::IsNotFound(FindLayout(root / entry.directory()).status());
  return repacked ? absl::OkStatus() : CheckPresent(entry, root);
}

std::string GetOfficialUrl(const CatalogEntry& entry, const CatalogFile& file) {
  return file.url.empty() ? absl::StrCat(entry.url, "/", file.name) : file.url;
}

absl::Status FillCache(const CatalogEntry& entry, const DataLocations& locations) {
  if (locations.cache.empty()) {
    return absl::FailedPreconditionError("there is no cache directory; set AUGBENCH_CACHE");
  }
  for (const CatalogFile& file : entry.files) {
    const fs::path target = locations.cache / entry.directory() / file.name;
    const absl::Status intact = CheckFile(file, target, CheckDepth::kQuick);
    if (intact.ok()) continue;
    if (locations.offline) {
      return {intact.code(),
              absl::StrCat(intact.message(), "; AUGBENCH_OFFLINE forbids a download")};
    }
    const std::string url = locations.mirror.empty()
                                ? GetOfficialUrl(entry, file)
                                : absl::StrCat(absl::StripSuffix(locations.mirror, "/"), "/",
                                               entry.directory(), "/", file.name);
    const auto check = [&](const fs::path& path) {
      return CheckFile(file, path, CheckDepth::kThorough);
    };
    RETURN_IF_ERROR(DownloadFile(url, target, check, locations.initial_backoff));
  }
  return absl::OkStatus();
}

std::string DescribeManualInstall(const CatalogEntry& entry) {
  std::string text =
      absl::StrCat("To supply it manually, put these in $AUGBENCH_DATA/", entry.directory(), "/");
  for (const CatalogFile& file : entry.files)
    absl::StrAppend(&text, "\n    ", file.name, " from ", GetOfficialUrl(entry, file));
  return text;
}

}  // namespace

bool HasFiles(const CatalogEntry& entry, const DataLocations& locations) {
  return CheckSupplied(entry, locations.data).ok() || CheckPresent(entry, locations.cache).ok();
}

absl::StatusOr<fs::path> FetchFiles(const CatalogEntry& entry, const DataLocations& locations) {
  const absl::Status in_data = CheckSupplied(entry, locations.data);
  if (in_data.ok()) {
    fs::path directory = locations.data / entry.directory();
    if (entry.task() == TaskKind::kGraphs) {
      RETURN_IF_ERROR(FindLayout(directory).status());
    } else {
      for (const CatalogFile& file : entry.files)
        RETURN_IF_ERROR(CheckFile(file, directory / file.name, CheckDepth::kQuick));
    }
    return directory;
  }
  const absl::Status in_cache = FillCache(entry, locations);
  if (in_cache.ok()) return locations.cache / entry.directory();
  return absl::Status(in_cache.code(), absl::StrCat("cannot get dataset ", entry.name,
                                                    "\n  from AUGBENCH_DATA: ", in_data.message(),
                                                    "\n  from the cache: ", in_cache.message(),
                                                    "\n  ", DescribeManualInstall(entry)));
}

}  // namespace augbench
