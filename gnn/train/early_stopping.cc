#include "gnn/train/early_stopping.h"

#include <ATen/ops/empty.h>

#include "gnn/runtime/launch.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

namespace {

enum Counter : uint8_t { kObservations, kBest, kNonFinite };

}  // namespace

EarlyStopping::EarlyStopping(const Parameters& parameters, Examples validation, int64_t class_count,
                             const Options& options)
    : parameters_(parameters),
      validation_(std::move(validation)),
      metric_(options.metric),
      patience_(options.patience > 0 ? options.patience : options.max_observations),
      labels_(CopyToDevice(validation_.labels, parameters.flat().device())),
      counters_(CopyToDevice<int32_t>({0, 0, 0}, labels_.device())),
      losses_(at::empty({options.max_observations}, labels_.device())),
      scores_(at::empty({options.max_observations}, labels_.device())),
      best_validation_loss_(CopyToDevice<float>({0}, labels_.device())),
      best_weights_(parameters.flat().clone()) {
  if (options.break_ties_by_loss && !validation_.ids.empty())
    targets_ = TargetBuilder(validation_, options.balance_classes, class_count, labels_.device())
                   .BuildAll();
}

void EarlyStopping::Observe(const at::Tensor& loss, const at::Tensor& logits) const {
  const at::Tensor validation_loss =
      targets_.labels.defined() ? ComputeLabelLoss(logits, targets_) : at::Tensor();
  const at::Tensor weight_sum = parameters_.flat().sum();
  int32_t* const counters = GetDataPointer<int32_t>(counters_);
  Launch(
      loss,
      kernels::EarlyStoppingUpdate{
          .logits = GetDataPointer(logits),
          .labels = can_capture() && logits.defined() ? GetDataPointer<int32_t>(labels_) : nullptr,
          .rows = std::ssize(validation_.ids),
          .classes = logits.defined() ? logits.size(1) : 0,
          .score = can_capture() ? 0 : static_cast<float>(ScoreRows(metric_, logits, validation_)),
          .validation_loss = GetDataPointer(validation_loss),
          .loss = GetDataPointer(loss),
          .weights = GetDataPointer(parameters_.flat()),
          .weight_sum = GetDataPointer(weight_sum),
          .weight_count = best_weights_.numel(),
          .patience = patience_,
          .updates = counters + kObservations,
          .best_update = counters + kBest,
          .non_finite = counters + kNonFinite,
          .losses = GetDataPointer(losses_),
          .scores = GetDataPointer(scores_),
          .best_validation_loss = GetDataPointer(best_validation_loss_),
          .best_weights = GetDataPointer(best_weights_)});
}

bool EarlyStopping::ShouldStop() const {
  const std::vector<int32_t> counters = CopyToHost<int32_t>(counters_);
  return counters[kNonFinite] != 0 || counters[kObservations] - counters[kBest] > patience_;
}

EarlyStopping::History EarlyStopping::Finish() const {
  parameters_.flat().copy_(best_weights_);
  parameters_.MarkChanged();
  const std::vector<int32_t> counters = CopyToHost<int32_t>(counters_);
  return {.losses = CopyToHost(losses_.narrow(0, 0, counters[kObservations])),
          .scores = CopyToHost(scores_.narrow(0, 0, counters[kObservations])),
          .best = counters[kBest],
          .best_validation_loss = CopyToHost(best_validation_loss_)[0],
          .non_finite = static_cast<kernels::NonFinite>(counters[kNonFinite])};
}

}  // namespace augbench
