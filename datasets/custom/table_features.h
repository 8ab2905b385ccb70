#ifndef DATASETS_CUSTOM_TABLE_FEATURES_H_
#define DATASETS_CUSTOM_TABLE_FEATURES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "datasets/custom/role_table.h"
#include "datasets/raw_features.h"

namespace augbench {

// Appends the unclaimed columns of `table` to raw.features, as numbers, dates, lists or categories.
// Node v takes the values of row row_of_node[v], or missing ones if that is negative. Text that
// looks like an id is left out with a warning. `decimal` is as in ReadOptions.
absl::Status AppendTableFeatures(RoleTable& table, std::span<const int32_t> row_of_node,
                                 std::string_view decimal, RawDataset& raw);

}  // namespace augbench

#endif  // DATASETS_CUSTOM_TABLE_FEATURES_H_
