// Random sampling on the device of `rng`. The samples are the same on every device.

#ifndef GNN_OPS_SAMPLING_H_
#define GNN_OPS_SAMPLING_H_

#include <ATen/core/Tensor.h>

#include "gnn/kernels/random_floats.h"
#include "gnn/ops/device_rng.h"

namespace augbench {

// Drops a uniformly random set of exactly `dropped` (one int32) of the items 0 to items - 1.
// Returns a column with 0 for each of `ids` that was dropped and 1 for the rest and for negative
// ids.
at::Tensor SampleSubsetMask(int64_t items, const at::Tensor& dropped, const at::Tensor& ids,
                            const DeviceRng& rng);

// Returns a uniformly random permutation of 0 to count - 1, as int32.
at::Tensor SamplePermutation(int64_t count, const DeviceRng& rng);

using kernels::Distribution;

// Overwrites `out` with independent samples times `scale`, without autograd, and returns it.
at::Tensor FillRandom(const at::Tensor& out, Distribution distribution, const DeviceRng& rng,
                      float scale = 1);

// Returns `count` independent samples from Beta(alpha, alpha).
at::Tensor SampleBeta(int64_t count, double alpha, const DeviceRng& rng);

}  // namespace augbench

#endif  // GNN_OPS_SAMPLING_H_
