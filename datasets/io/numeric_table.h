// Text files of numbers with no header, as the TU and OGB layouts have them.

#ifndef DATASETS_IO_NUMERIC_TABLE_H_
#define DATASETS_IO_NUMERIC_TABLE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/io/stream.h"  // IWYU pragma: export

namespace augbench {

inline constexpr int64_t kMaxLineBytes = 32 << 20;

// T is int32_t, float, or double, which alone accepts NaN. Row r comes from line r + 1.
template <class T>
struct NumericTable {
  std::string file;  // for messages; empty until the table is read
  int64_t columns = 0;
  std::vector<T> numbers;

  bool present() const { return !file.empty(); }
  int64_t rows() const { return columns == 0 ? 0 : std::ssize(numbers) / columns; }

  // Reads numbers separated by commas or whitespace, with the same count on each line, from plain
  // or compressed text. Empty lines are allowed only at the end. Fails on a second call.
  absl::Status Read(const std::string& name, InputStream& stream);

  // An empty table has any number of columns.
  absl::Status CheckColumns(int64_t expected) const;
  absl::Status CheckRows(int64_t expected, const char* item_name) const;
};

}  // namespace augbench

#endif  // DATASETS_IO_NUMERIC_TABLE_H_
