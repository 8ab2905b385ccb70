#ifndef GNN_KERNELS_EDGE_WEIGHTS_H_
#define GNN_KERNELS_EDGE_WEIGHTS_H_

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

enum class Normalization : uint8_t {
  kSymmetric,    // 1 / sqrt(degree of the target * degree of the source), self loops included
  kMean,         // 1 / the target's neighbor count; 0 on its self loop
  kSum,          // 1, self loops included
  kNeighborSum,  // 1, and 0 on self loops
};

// Computes the weight of each entry of a block, whose rows start with their self loop. Dropped
// entries get 0.
struct EdgeWeights {
  CsrView matrix;
  Normalization normalization;
  // Per column, its node's degree d, counting kept edges and the self loop; for kSymmetric 1 /
  // sqrt(d).
  const float* degrees;         // null for the sums
  const float* kept = nullptr;  // per entry, a multiplier: 0 or the edge's weight
  float* out;

  // Fills the row's entries `lane_index`, `lane_index + lane_count` and so on.
  AUGBENCH_PORTABLE void FillRow(int64_t row, int64_t lane_index, int64_t lane_count) const {
    const int64_t first = matrix.offsets[row];
    const int64_t last = matrix.offsets[row + 1];
    const bool symmetric = normalization == Normalization::kSymmetric;
    const float row_degree = degrees == nullptr ? 1 : degrees[matrix.columns[first]];
    const float scale = symmetric ? row_degree : 1 / (row_degree > 1 ? row_degree - 1 : 1);
    const int64_t first_weighted = normalization == Normalization::kSum ? first : first + 1;
    for (int64_t entry = first + lane_index; entry < last; entry += lane_count) {
      const float weight = scale * (symmetric ? degrees[matrix.columns[entry]]
                                              : static_cast<float>(entry >= first_weighted));
      out[entry] = kept == nullptr ? weight : weight * kept[entry];
    }
  }
};

void RunOnCpu(const EdgeWeights& args);
void RunOnCuda(const EdgeWeights& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_EDGE_WEIGHTS_H_
