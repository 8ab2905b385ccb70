#include "mixup/branch_layout.h"

namespace augbench {

BlockLayout AddBranchRows(const BlockLayout& block, int32_t plain_rows, int32_t pairs,
                          int32_t branches) {
  BlockLayout result = {.edges = {.width = block.edges.width + branches * pairs},
                        .column_nodes = block.column_nodes};
  const auto add_row = [&](int32_t row, int32_t center) {
    const auto neighbors = block.edges.row(row).subspan(1);
    result.edges.columns.push_back(center);
    result.edges.columns.insert(result.edges.columns.end(), neighbors.begin(), neighbors.end());
    result.edges.EndRow();
    result.row_nodes.push_back(block.row_nodes[row]);
    result.full_entries.insert(result.full_entries.end(),
                               block.full_entries.begin() + block.edges.offsets[row],
                               block.full_entries.begin() + block.edges.offsets[row + 1]);
  };

  for (int32_t row = 0; row < plain_rows; ++row) add_row(row, block.edges.row(row).front());
  for (int32_t center = 0; center < branches * pairs; ++center) {
    add_row(center % pairs, block.edges.width + center);
    // The center replaces the row's node, and so takes its degree.
    result.column_nodes.push_back(block.row_nodes[center % pairs]);
  }
  return result;
}

}  // namespace augbench
