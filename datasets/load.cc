#include "datasets/load.h"

#include <new>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "datasets/catalog.h"
#include "datasets/custom/npz_dataset.h"
#include "datasets/custom/reader.h"
#include "datasets/custom/tables.h"
#include "datasets/errors.h"
#include "datasets/fetch.h"
#include "datasets/formats/graphsaint.h"
#include "datasets/formats/ogb.h"
#include "datasets/formats/parsed_cache.h"
#include "datasets/formats/planetoid.h"
#include "datasets/formats/shchur.h"
#include "datasets/formats/tu.h"
#include "datasets/layout.h"
#include "datasets/preprocessing.h"
#include "datasets/summary.h"
#include "datasets/synthetic.h"
#include "datasets/synthetic_graphs.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;
using Format = Layout::Format;

absl::Status MakeUnknownDatasetError(std::string_view dataset) {
  const auto append_name = [](std::string* out, const CatalogEntry& entry) { *out += entry.name; };
  return absl::NotFoundError(
      absl::StrCat("dataset '", dataset, "' is neither an existing path nor one of ",
                   absl::StrJoin(GetCatalog(), ", ", append_name), ", tu:NAME"));
}

std::string MakePathName(const fs::path& path) {
  // Not lexically_normal: after a symbolic link, ".." does not undo the step before it.
  fs::path normalized;
  for (const fs::path& part : path) {
    if (!part.empty() && part != ".") normalized /= part;
  }
  const std::string name = normalized.string();
  return name.contains('/') ? name : "./" + name;
}

// Returns the catalog entry of a resolved name, or no entry for a path.
std::optional<CatalogEntry> FindEntry(std::string_view name) {
  const CatalogEntry* entry = FindInCatalog(name);
  return entry != nullptr ? *entry : MakeTuEntry(name);
}

std::string FormatCounts(const DatasetCounts& counts) {
  return absl::StrCat(counts.graphs == 0 ? "" : absl::StrCat(counts.graphs, " graphs, "),
                      counts.nodes, " nodes, ", counts.edges, " edges, ", counts.features,
                      " features and ", counts.classes, " classes");
}

// For a reader whose features need no further preprocessing.
absl::StatusOr<Dataset> ReadCached(const Layout& layout, std::string_view variant,
                                   const DataLocations& locations,
                                   absl::FunctionRef<absl::StatusOr<Dataset>()> read) {
  const auto parse = [&]() -> absl::StatusOr<RawDataset> {
    ASSIGN_OR_RETURN(Dataset data, read());
    return RawDataset{std::move(data)};
  };
  ASSIGN_OR_RETURN(RawDataset raw, ParseCached(layout.files, variant, locations.parsed(), parse));
  return std::move(raw.data);
}

// Platonov et al. use the features as stored.
absl::StatusOr<Dataset> ReadHeterophilous(const fs::path& path) {
  ColumnOptions columns;
  ASSIGN_OR_RETURN(RawDataset raw, ReadNpzDataset(path, {}, columns));
  ASSIGN_OR_RETURN(Dataset data, PreprocessDataset(std::move(raw), FeatureScaling::kNone));
  data.preprocessing = {};
  return data;
}

// Applies the papers' preprocessing if `entry` is not null.
absl::StatusOr<Dataset> ReadFormat(const Layout& layout, const CatalogEntry* entry,
                                   const DataLocations& locations, const ReadOptions& options) {
  const fs::path& first = layout.files.front();
  const std::string variant = entry == nullptr ? "" : entry->name;
  switch (layout.format) {
    case Format::kTables:
      return ReadCustomTables(first, options);
    case Format::kNpz:
      if (entry == nullptr) return ReadCustomNpz(first, options);
      return IsCsrNpz(first) ? ReadShchur(first, entry->binarize) : ReadHeterophilous(first);
    case Format::kPlanetoid:
      return ReadPlanetoid(fs::path(first).replace_extension());
    case Format::kTu: {
      if (entry != nullptr) {
        return ReadCached(layout, variant, locations,
                          [&] { return ReadTuAsPublished(layout.files); });
      }
      ASSIGN_OR_RETURN(RawDataset raw, ParseCached(layout.files, variant, locations.parsed(),
                                                   [&] { return ReadTu(layout.files); }));
      return FinishCustomTu(std::move(raw), first, options);
    }
    case Format::kOgb:
      return ReadCached(layout, variant, locations, [&] {
        return ReadOgb(layout.files, entry == nullptr ? Scaling::kStandardize : Scaling::kNone);
      });
    case Format::kGraphSaint:
      return ReadCached(layout, variant, locations, [&] {
        return ReadGraphSaint(first.parent_path(),
                              entry == nullptr ? GraphSaintChecks() : entry->checks);
      });
  }
  std::unreachable();
}

absl::StatusOr<Dataset> ReadLayout(const Layout& layout, const CatalogEntry* entry,
                                   const DataLocations& locations, const ReadOptions& options) {
  try {
    return ReadFormat(layout, entry, locations, options);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError(absl::StrCat(
        layout.files.front().string(), ": there is not enough memory to read the dataset"));
  }
}

absl::StatusOr<Dataset> ReadPublished(const CatalogEntry& entry, const fs::path& directory,
                                      const DataLocations& locations) {
  // Detects the layout from a verified file if there is one, as the directory may hold other data.
  ASSIGN_OR_RETURN(const Layout layout, FindLayout(entry.task() == TaskKind::kGraphs
                                                       ? directory
                                                       : directory / entry.files.front().name));
  ASSIGN_OR_RETURN(Dataset dataset, ReadLayout(layout, &entry, locations, {}));
  DatasetCounts expected = entry.counts;
  const DatasetCounts counts = GetDatasetCounts(dataset);
  if (entry.checks.stored_entry_count != 0) expected.edges = counts.edges;
  if (counts == expected) return dataset;
  return absl::DataLossError(
      absl::StrCat(directory.string(), " has ", FormatCounts(counts), ", but dataset ", entry.name,
                   " has ", FormatCounts(entry.counts), ". Give other data by its path"));
}

absl::StatusOr<Dataset> ReadEntry(const CatalogEntry& entry, const DataLocations& locations) {
  if (entry.generated()) {
    return entry.task() == TaskKind::kGraphs ? GenerateGraphSet() : GenerateDataset();
  }
  ASSIGN_OR_RETURN(const fs::path directory, FetchFiles(entry, locations));
  absl::StatusOr<Dataset> dataset = ReadPublished(entry, directory, locations);
  if (dataset.ok() || absl::IsResourceExhausted(dataset.status()) ||
      directory != locations.cache / entry.directory()) {
    return dataset;
  }
  return absl::Status(dataset.status().code(),
                      absl::StrCat(dataset.status().message(), "\n  To download it again, remove ",
                                   directory.string()));
}

absl::StatusOr<Dataset> ReadPath(const fs::path& path, const DataLocations& locations,
                                 ReadOptions options) {
  std::error_code error;
  const bool is_directory = fs::is_directory(path, error);
  if (is_directory && (!options.nodes.empty() || !options.edges.empty())) {
    return ReadLayout({Format::kTables, {path}}, nullptr, locations, options);
  }
  ASSIGN_OR_RETURN(const Layout layout, FindLayout(path));
  if (layout.format == Format::kTables && !is_directory && options.nodes.empty())
    options.nodes = path;
  return ReadLayout(layout, nullptr, locations, options);
}

}  // namespace

absl::StatusOr<std::string> ResolveDatasetName(std::string_view dataset) {
  const std::string_view stripped = absl::StripAsciiWhitespace(dataset);
  if (const CatalogEntry* entry = FindInCatalog(absl::AsciiStrToLower(stripped))) {
    return entry->name;
  }
  if (const std::optional<CatalogEntry> entry = MakeTuEntry(stripped)) return entry->name;
  for (const fs::path path : {dataset, stripped}) {
    std::error_code error;
    if (fs::exists(path, error)) return MakePathName(path);
    if (error) return absl::ErrnoToStatus(error.value(), path.string());
  }
  return MakeUnknownDatasetError(dataset);
}

absl::StatusOr<TaskKind> GetTaskKind(std::string_view dataset) {
  ASSIGN_OR_RETURN(const std::string name, ResolveDatasetName(dataset));
  if (const std::optional<CatalogEntry> entry = FindEntry(name)) return entry->task();
  const absl::StatusOr<Layout> layout = FindLayout(name);
  if (!layout.ok() && HasTables(name)) return GetTableTask(name);
  RETURN_IF_ERROR(layout.status());
  if (layout->format == Format::kTables) return GetTableTask(layout->files.front());
  if (layout->format == Format::kNpz) return GetNpzTask(layout->files.front());
  return layout->format == Format::kTu ? TaskKind::kGraphs : TaskKind::kNodes;
}

bool IsDatasetAvailable(std::string_view dataset, const DataLocations& locations) {
  const absl::StatusOr<std::string> name = ResolveDatasetName(dataset);
  if (!name.ok()) return false;
  const std::optional<CatalogEntry> entry = FindEntry(*name);
  return !entry || entry->generated() || HasFiles(*entry, locations);
}

absl::StatusOr<fs::path> FetchDataset(std::string_view dataset, const DataLocations& locations) {
  ASSIGN_OR_RETURN(const std::string name, ResolveDatasetName(dataset));
  const std::optional<CatalogEntry> entry = FindEntry(name);
  if (!entry) return fs::path(name);
  return entry->generated() ? fs::path() : FetchFiles(*entry, locations);
}

absl::StatusOr<Dataset> LoadDataset(std::string_view dataset, const DataLocations& locations,
                                    const ReadOptions& options) {
  ASSIGN_OR_RETURN(std::string name, ResolveDatasetName(dataset));
  Dataset loaded;
  if (const CatalogEntry* entry = FindInCatalog(name)) {
    if (!options.nodes.empty() || !options.edges.empty() || !options.features.empty()) {
      return MalformedInputError(
          "--nodes, --edges and --features do not apply to the named dataset ", name,
          "; give the files' directory as the dataset, as in --dataset .");
    }
    ASSIGN_OR_RETURN(loaded, ReadEntry(*entry, locations));
  } else {
    ASSIGN_OR_RETURN(const fs::path path, FetchDataset(name, locations));
    ASSIGN_OR_RETURN(loaded, ReadPath(path, locations, options));
  }
  loaded.name = std::move(name);
  return loaded;
}

}  // namespace augbench
