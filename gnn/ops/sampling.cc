#include "gnn/ops/sampling.h"

#include <ATen/ops/empty.h>

#include "gnn/kernels/random_draws.h"
#include "gnn/kernels/subset_mask.h"
#include "gnn/runtime/launch.h"
#include "hwy/contrib/sort/vqsort.h"

namespace augbench {

at::Tensor SampleSubsetMask(int64_t items, const at::Tensor& dropped, const at::Tensor& ids,
                            const DeviceRng& rng) {
  at::Tensor mask = at::empty({ids.numel(), 1}, rng.device());
  Launch(mask, kernels::SubsetMask{.items = items,
                                   .dropped = GetDataPointer<int32_t>(dropped),
                                   .rng = rng.step_key(),
                                   .ids = GetDataPointer<int32_t>(ids),
                                   .count = ids.numel(),
                                   .out = GetDataPointer(mask)});
  return mask;
}

at::Tensor SamplePermutation(int64_t count, const DeviceRng& rng) {
  at::Tensor keys = at::empty({count}, at::device(rng.device()).dtype(at::kLong));
  Launch(keys, kernels::ShuffleKeys{rng.step_key(), count, GetDataPointer<int64_t>(keys)});
  if (keys.is_cpu()) {
    hwy::VQSort(GetDataPointer<int64_t>(keys), count, hwy::SortAscending());
  } else {
    keys = std::get<0>(keys.sort());
  }
  return keys.to(at::kInt);
}

at::Tensor FillRandom(const at::Tensor& out, Distribution distribution, const DeviceRng& rng,
                      float scale) {
  Launch(out, kernels::RandomFloats{distribution, rng.step_key(), scale, out.numel(),
                                    GetDataPointer(out)});
  return out;
}

at::Tensor SampleBeta(int64_t count, double alpha, const DeviceRng& rng) {
  at::Tensor draws = at::empty({count}, rng.device());
  Launch(draws, kernels::BetaDraws{rng.step_key(), alpha, count, GetDataPointer(draws)});
  return draws;
}

}  // namespace augbench
