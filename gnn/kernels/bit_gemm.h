#ifndef GNN_KERNELS_BIT_GEMM_H_
#define GNN_KERNELS_BIT_GEMM_H_

#include <cstdint>

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// A matrix of zeros and ones, with 64 columns to a word: bit b of words[w * rows + r] is the entry
// in row r and column 64 w + b. Bits past the last column are 0.
struct BitsView {
  static constexpr int64_t kWordBits = 64;

  const uint64_t* words;
  int64_t rows;
  int64_t columns;

  int64_t words_per_row() const { return CeilDiv(columns, kWordBits); }
};

// Computes diag(row_scale) * matrix * diag(column_scale) * input by the Four Russians method, on
// the CPU only: the sums of all subsets of eight input rows are tabulated, so that one addition
// covers eight entries. As in Gemm, the caller sums the slices' products.
struct BitGemm {
  BitsView matrix;
  const float* row_scale;  // either may be null, for ones
  const float* column_scale;
  const float* input;  // matrix.columns x width
  int64_t width;
  int64_t slice;  // in words
  float* out;     // CeilDiv(matrix.words_per_row(), slice) x matrix.rows x width
};

// Clears the bits that Activate would drop from the dense matrix, or if `transposed` from its
// transpose.
struct DropBits {
  BitsView matrix;
  bool transposed;
  float dropout;
  StepKey rng;
  uint64_t* out;
};

void RunOnCpu(const BitGemm& args);
void RunOnCpu(const DropBits& args);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_BIT_GEMM_H_
