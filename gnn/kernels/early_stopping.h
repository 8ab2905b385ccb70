#ifndef GNN_KERNELS_EARLY_STOPPING_H_
#define GNN_KERNELS_EARLY_STOPPING_H_

#include <cmath>

#include "gnn/kernels/kernel.h"

namespace augbench::kernels {

// The first quantity of an update that was not finite.
enum class NonFinite : int32_t { kNone, kLoss, kWeights, kLogits };

// Finishes an update without host synchronization: scores the validation nodes, appends to the
// curves, saves the weights if the update is the best so far, and increments the update count.
// Without validation nodes it saves the latest weights. After a non-finite value it records nothing
// more.
struct EarlyStoppingUpdate {
  const float* logits;
  const int32_t* labels;  // if null, `score` replaces the accuracy
  int64_t rows;
  int64_t classes;
  float score;
  const float* validation_loss;  // breaks ties in the score; if null, the earlier update wins
  const float* loss;
  const float* weights;
  const float* weight_sum;
  int64_t weight_count;
  int64_t patience;  // later updates than this past the best are ignored

  int32_t* updates;
  int32_t* best_update;  // 0-based
  int32_t* non_finite;   // a NonFinite, of the last recorded update
  float* losses;         // per update
  float* scores;         // per update, in percent
  float* best_validation_loss;
  float* best_weights;

  // A tie goes to the first class.
  AUGBENCH_PORTABLE bool IsCorrect(int64_t row) const {
    if (labels == nullptr) return false;
    const float* row_logits = logits + row * classes;
    const int32_t label = labels[row];
    int higher_count = 0;
    for (int32_t c = 0; c < classes; ++c) {
      higher_count += static_cast<int>(c < label ? row_logits[c] >= row_logits[label]
                                                 : row_logits[c] > row_logits[label]);
    }
    return higher_count == 0;
  }

  AUGBENCH_PORTABLE NonFinite FindNonFinite(bool logits_are_finite) const {
    if (!std::isfinite(*loss)) return NonFinite::kLoss;
    if (!std::isfinite(*weight_sum)) return NonFinite::kWeights;
    return logits_are_finite ? NonFinite::kNone : NonFinite::kLogits;
  }

  AUGBENCH_PORTABLE void RecordUpdate(int32_t correct_count, bool logits_are_finite) const {
    if (*non_finite != static_cast<int32_t>(NonFinite::kNone)) return;
    *non_finite = static_cast<int32_t>(FindNonFinite(logits_are_finite));
    const int32_t update = (*updates)++;
    losses[update] = *loss;
    scores[update] = labels == nullptr
                         ? score
                         : static_cast<float>(100.0 * correct_count / static_cast<double>(rows));
    const float tie_loss = validation_loss == nullptr ? 0 : *validation_loss;
    const float best_score = scores[*best_update];
    const bool is_better = scores[update] > best_score ||
                           (scores[update] == best_score && tie_loss < *best_validation_loss);
    if (update == 0 || rows == 0 || (is_better && update - *best_update <= patience)) {
      *best_update = update;
      *best_validation_loss = tie_loss;
    }
  }

  AUGBENCH_PORTABLE bool IsLatestBest() const { return *best_update == *updates - 1; }
};

void RunOnCpu(const EarlyStoppingUpdate& args);
void RunOnCuda(const EarlyStoppingUpdate& args, CudaStream stream);

}  // namespace augbench::kernels

#endif  // GNN_KERNELS_EARLY_STOPPING_H_
