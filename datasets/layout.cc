#include "datasets/layout.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "datasets/custom/npz_dataset.h"
#include "datasets/errors.h"
#include "datasets/formats/graphsaint.h"
#include "datasets/formats/tu.h"
#include "datasets/io/stream.h"
#include "datasets/io/table_file.h"
#include "datasets/io/text.h"

namespace augbench {

namespace {

namespace fs = std::filesystem;
using Format = Layout::Format;
using Names = std::set<std::string>;

constexpr int kMaxDepth = 2;
constexpr const char* kFormats =
    "an npz file, CSV or Parquet tables named nodes and edges, Planetoid's ind.NAME.allx, TU's "
    "NAME_A.txt, OGB's raw/edge.csv.gz, GraphSAINT's adj_full.npz, or an archive in the TU or OGB "
    "layout";

bool IsDirectory(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool PathExists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

// Excludes hidden files and the metadata that macOS adds to archives.
absl::StatusOr<Names> ListNames(const fs::path& directory) {
  Names names;
  std::error_code error;
  for (fs::directory_iterator file(directory, error); !error && file != end(file);
       file.increment(error)) {
    const std::string name = file->path().filename().string();
    if (!name.starts_with('.') && name != "__MACOSX") names.insert(name);
  }
  if (error) return absl::ErrnoToStatus(error.value(), directory.string());
  return names;
}

template <class Predicate>
Names FilterNames(Names names, Predicate is_kept) {
  std::erase_if(names, [&](const std::string& name) { return !is_kept(name); });
  return names;
}

// Detects the format from the file that identifies a dataset.
std::optional<Format> DetectFormat(std::string_view name) {
  if (absl::EndsWithIgnoreCase(name, ".npz")) return Format::kNpz;
  if (name.ends_with(".allx")) return Format::kPlanetoid;
  if (name.ends_with(kTuSuffixes.front())) return Format::kTu;
  return std::nullopt;
}

// Whether the file is in Planetoid's or Shchur's layout. CSV files beside it are then its sources.
bool IsBenchmarkFile(const fs::path& file) {
  return DetectFormat(file.string()) == Format::kPlanetoid || IsCsrNpz(file);
}

absl::StatusOr<Layout> FindArchiveLayout(const fs::path& path) {
  std::optional<Format> format;
  RETURN_IF_ERROR(ForEachArchiveMember(path, [&](std::string_view name, InputStream& /*stream*/) {
    if (name.ends_with(kTuSuffixes.front())) format = Format::kTu;
    if (absl::StripSuffix(name, ".gz").ends_with("raw/edge.csv")) format = Format::kOgb;
    return !format.has_value();
  }));
  if (format.has_value()) return Layout{*format, {path}};
  return MalformedInputError(
      path.string(),
      ": holds neither TU's NAME_A.txt nor OGB's raw/edge.csv.gz; unpack an archive "
      "of any other layout");
}

Layout MakeGraphSaintLayout(const fs::path& directory) {
  Layout layout{Format::kGraphSaint};
  for (const std::string_view name : kGraphSaintFiles) layout.files.push_back(directory / name);
  return layout;
}

absl::StatusOr<Layout> FindFileLayout(const fs::path& path) {
  if (path.filename() == kGraphSaintFiles.front()) return MakeGraphSaintLayout(path.parent_path());
  const std::string name = path.string();
  if (IsArchiveName(name)) return FindArchiveLayout(path);
  const std::optional<Format> format = DetectFormat(name);
  if (!format.has_value() && HasTableExtension(name)) {
    return Layout{Format::kTables, {path.has_parent_path() ? path.parent_path() : "."}};
  }
  if (!format.has_value())
    return MalformedInputError(name, ": expected ", kFormats,
                               ", or a directory that holds one of them");
  Layout layout{*format, {path}};
  if (format == Format::kTu) {
    for (const std::string_view suffix : std::span(kTuSuffixes).subspan(1)) {
      const fs::path file = absl::StrCat(absl::StripSuffix(name, kTuSuffixes.front()), suffix);
      if (PathExists(file)) layout.files.push_back(file);
    }
  }
  return layout;
}

absl::StatusOr<Layout> FindOgbLayout(const fs::path& root) {
  std::vector<fs::path> directories = {root / "raw"};
  if (IsDirectory(root / "split")) {
    ASSIGN_OR_RETURN(const Names splits, ListNames(root / "split"));
    for (const std::string& split : splits) {
      if (IsDirectory(root / "split" / split)) directories.push_back(root / "split" / split);
    }
  }
  Layout layout{Format::kOgb};
  for (const fs::path& directory : directories) {
    ASSIGN_OR_RETURN(const Names names, ListNames(directory));
    for (const std::string& name : names) {
      // Manual decompression often leaves the compressed file as well.
      if (absl::StripSuffix(name, ".gz").ends_with(".csv") && !names.contains(name + ".gz"))
        layout.files.push_back(directory / name);
    }
  }
  return layout;
}

absl::StatusOr<Layout> FindDirectoryLayout(const fs::path& directory, int depth) {
  ASSIGN_OR_RETURN(const Names names, ListNames(directory));
  if (names.contains(std::string(kGraphSaintFiles.front()))) return MakeGraphSaintLayout(directory);
  Names found =
      FilterNames(names, [](const std::string& name) { return DetectFormat(name).has_value(); });
  const bool has_nodes = !FindTables(directory, "nodes").empty();
  const bool has_edges = !FindTables(directory, "edges").empty();
  if (found.empty() ? has_nodes || has_edges
                    : has_nodes && has_edges &&
                          (found.size() > 1 || !IsBenchmarkFile(directory / *found.begin()))) {
    return Layout{Format::kTables, {directory}};
  }
  if (found.empty() &&
      (PathExists(directory / "raw/edge.csv.gz") || PathExists(directory / "raw/edge.csv")))
    return FindOgbLayout(directory);
  if (found.empty()) found = FilterNames(names, IsArchiveName);
  if (found.size() == 1) return FindFileLayout(directory / *found.begin());
  if (found.size() > 1) {
    return MalformedInputError(directory.string(),
                               ": holds several datasets; give the path of one of ",
                               absl::StrJoin(found, ", "));
  }
  const Names subdirectories =
      FilterNames(names, [&](const std::string& name) { return IsDirectory(directory / name); });
  if (depth < kMaxDepth && (subdirectories.contains("raw") || subdirectories.size() == 1)) {
    return FindDirectoryLayout(
        directory / (subdirectories.contains("raw") ? "raw" : *subdirectories.begin()), depth + 1);
  }
  return absl::NotFoundError(absl::StrCat(
      directory.string(), ": holds no dataset; expected ", kFormats, ". It holds ",
      names.empty() ? "nothing" : FormatList(std::vector(names.begin(), names.end())),
      std::ranges::any_of(names, HasTableExtension) ? "; name the tables with --nodes and --edges"
                                                    : ""));
}

}  // namespace

absl::StatusOr<Layout> FindLayout(const fs::path& path) {
  return IsDirectory(path) ? FindDirectoryLayout(path, 0) : FindFileLayout(path);
}

bool HasTables(const fs::path& directory) {
  return std::ranges::any_of(ListNames(directory).value_or(Names()), HasTableExtension);
}

}  // namespace augbench
