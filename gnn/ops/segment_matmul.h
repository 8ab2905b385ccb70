#ifndef GNN_OPS_SEGMENT_MATMUL_H_
#define GNN_OPS_SEGMENT_MATMUL_H_

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

namespace augbench {

// For each segment of rows, starts[i] to starts[i + 1] - 1, the product left' * right of those
// rows. The products are stacked vertically. No segment may be empty.
at::Tensor MatmulBySegment(const at::Tensor& left, const at::Tensor& right,
                           const std::vector<int32_t>& starts);

}  // namespace augbench

#endif  // GNN_OPS_SEGMENT_MATMUL_H_
