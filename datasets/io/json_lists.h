// JSON objects whose values are numbers or flat lists of numbers, read without building a tree.

#ifndef DATASETS_IO_JSON_LISTS_H_
#define DATASETS_IO_JSON_LISTS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace augbench {

struct JsonMember {
  std::string key;
  bool is_list = false;
  std::vector<double> numbers;  // true is 1, false is 0 and null is NaN
};

// Visits the members of the file's one object in order. Errors name the file and the key.
absl::Status ForEachJsonMember(const std::filesystem::path& path,
                               absl::FunctionRef<absl::Status(const JsonMember&)> visit);

}  // namespace augbench

#endif  // DATASETS_IO_JSON_LISTS_H_
