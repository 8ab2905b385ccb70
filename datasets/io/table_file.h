// Finding and reading a table in any of the supported formats.

#ifndef DATASETS_IO_TABLE_FILE_H_
#define DATASETS_IO_TABLE_FILE_H_

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/io/table.h"  // IWYU pragma: export

namespace augbench {

inline constexpr int64_t kMaxTableParts = 10'000;

// Whether the name ends in .csv, .tsv, .txt, .parquet or .pq, or in one of these and .gz.
bool HasTableExtension(std::string_view name);

// The entries of `directory` that are named `stem`, in any letter case, with a table's extension;
// and such a subdirectory without one, if it holds Spark's parts. STEM.csv comes first.
std::vector<std::filesystem::path> FindTables(const std::filesystem::path& directory,
                                              std::string_view stem);

// Reads one of:
//   - a Parquet file, recognized by its signature;
//   - a file named *.json that maps each id to a list, as the columns "id" and "features";
//   - any other file, as ReadCsv does;
//   - a directory of such files, as Spark writes it. Names that start with "_" or "." are skipped,
//     and a subdirectory named COLUMN=VALUE adds that column.
// The error is FailedPrecondition if a required column is missing.
absl::StatusOr<DataTable> ReadTable(const std::filesystem::path& path,
                                    std::span<const RequiredColumn> required,
                                    const std::string& encoding = "");

}  // namespace augbench

#endif  // DATASETS_IO_TABLE_FILE_H_
