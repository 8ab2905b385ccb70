#ifndef DATASETS_TESTING_PARQUET_WRITER_H_
#define DATASETS_TESTING_PARQUET_WRITER_H_

#include <memory>
#include <string>
#include <vector>

#include "arrow/type_fwd.h"  // IWYU pragma: export

namespace augbench {

struct ParquetColumn {
  std::string name;
  std::shared_ptr<arrow::DataType> type;
  std::string json;  // the values, as a JSON array
};

// Returns the bytes of an uncompressed Parquet file, with row groups of at most 100 rows.
std::string EncodeParquet(const std::vector<ParquetColumn>& columns, bool page_checksums = false);

}  // namespace augbench

#endif  // DATASETS_TESTING_PARQUET_WRITER_H_
