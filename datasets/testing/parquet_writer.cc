#include "datasets/testing/parquet_writer.h"

#include "absl/log/absl_check.h"
#include "arrow/io/memory.h"
#include "arrow/json/from_string.h"
#include "arrow/table.h"
#include "parquet/arrow/writer.h"

namespace augbench {

std::string EncodeParquet(const std::vector<ParquetColumn>& columns, bool page_checksums) {
  arrow::FieldVector fields;
  arrow::ArrayVector arrays;
  for (const auto& [name, type, json] : columns) {
    fields.push_back(arrow::field(name, type));
    arrays.push_back(arrow::json::ArrayFromJSONString(type, json).ValueOrDie());
  }
  parquet::WriterProperties::Builder properties;
  if (page_checksums) properties.enable_page_checksum();
  const auto output = arrow::io::BufferOutputStream::Create().ValueOrDie();
  const arrow::Status status = parquet::arrow::WriteTable(
      *arrow::Table::Make(arrow::schema(fields), arrays), arrow::default_memory_pool(), output,
      /*chunk_size=*/100, properties.build(),
      parquet::ArrowWriterProperties::Builder().store_schema()->build());
  ABSL_CHECK(status.ok()) << status.ToString();
  return output->Finish().ValueOrDie()->ToString();
}

}  // namespace augbench
