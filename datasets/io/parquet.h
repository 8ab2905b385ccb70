#ifndef DATASETS_IO_PARQUET_H_
#define DATASETS_IO_PARQUET_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/io/table.h"  // IWYU pragma: export

namespace augbench {

// Reads one Parquet file, and verifies its page checksums if it has them. Booleans, decimals and
// unsigned 64-bit integers become text, and dates become timestamps. Structs, maps and lists of
// anything but numbers are kUnsupported.
absl::StatusOr<DataTable> ReadParquet(const std::filesystem::path& path);

}  // namespace augbench

#endif  // DATASETS_IO_PARQUET_H_
