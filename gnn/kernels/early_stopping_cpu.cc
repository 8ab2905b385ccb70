#include <algorithm>

#include "gnn/kernels/early_stopping.h"

namespace augbench::kernels {

void RunOnCpu(const EarlyStoppingUpdate& args) {
  int32_t correct_count = 0;
  for (int64_t row = 0; row < args.rows; ++row) correct_count += args.IsCorrect(row) ? 1 : 0;
  args.RecordUpdate(correct_count, std::all_of(args.logits, args.logits + args.rows * args.classes,
                                               [](float logit) { return std::isfinite(logit); }));
  if (args.IsLatestBest()) std::copy_n(args.weights, args.weight_count, args.best_weights);
}

}  // namespace augbench::kernels
