#ifndef DATASETS_IO_CSV_H_
#define DATASETS_IO_CSV_H_

#include <filesystem>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/io/table.h"  // IWYU pragma: export

namespace augbench {

// Reads text, plain or compressed, whose fields are separated by commas, semicolons, tabs or bars.
// Its encoding is that of its byte-order mark, else `encoding`, else UTF-8. The header is the first
// line that has several fields and the `required` columns; the error is FailedPrecondition if there
// is none. Lines before the header and empty rows are skipped. Every column is text.
absl::StatusOr<DataTable> ReadCsv(const std::filesystem::path& path,
                                  std::span<const RequiredColumn> required,
                                  const std::string& encoding = "");

}  // namespace augbench

#endif  // DATASETS_IO_CSV_H_
