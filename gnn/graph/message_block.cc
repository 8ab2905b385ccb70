#include "gnn/graph/message_block.h"

#include "gnn/ops/rows.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

MessageBlock::MessageBlock(std::shared_ptr<const BlockLayout> host, c10::Device device)
    : layout(std::move(host)),
      pattern(
          std::make_shared<Pattern>(std::shared_ptr<const Csr>(layout, &layout->edges), device)),
      row_nodes(CopyToDevice(layout->row_nodes, device)),
      column_nodes(CopyToDevice(layout->column_nodes, device)),
      full_entries(CopyToDevice(layout->full_entries, device)),
      row_ids(row_nodes),
      entry_ids(full_entries) {
  std::vector<int32_t> columns(rows());
  for (int32_t row = 0; row < rows(); ++row) {
    columns[row] = layout->edges.row(row).front();
    centers_in_order &= columns[row] == row;
  }
  centers = CopyToDevice(columns, device);
}

at::Tensor MessageBlock::GatherDstRows(const at::Tensor& x) const {
  return centers_in_order && x.size(0) == rows() ? x : GatherRows(x, centers);
}

}  // namespace augbench
