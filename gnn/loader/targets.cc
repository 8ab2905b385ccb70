#include "gnn/loader/targets.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "gnn/ops/losses.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

Examples SelectExamples(const std::vector<int32_t>& ids, const Dataset& data) {
  Examples examples = {.ids = ids};
  for (const int64_t id : ids) {
    if (data.multi_label()) {
      const uint8_t* set = data.label_sets.data() + id * data.classes;
      examples.label_sets.insert(examples.label_sets.end(), set, set + data.classes);
    } else {
      examples.labels.push_back(data.labels[id]);
    }
  }
  return examples;
}

Examples SelectHeldOutExamples(const std::vector<int32_t>& ids, const Dataset& data,
                               const Examples& training) {
  Examples held_out = SelectExamples(ids, data);
  held_out.positive = ChoosePositiveClass(training.labels);
  return held_out;
}

std::vector<float> ComputeLabelLogOdds(const Examples& examples) {
  if (examples.label_sets.empty()) return {};
  std::vector<double> counts(examples.label_sets.size() / examples.ids.size());
  for (auto bit = examples.label_sets.begin(); bit != examples.label_sets.end();) {
    for (double& count : counts) count += *bit++;
  }
  const auto all = static_cast<double>(examples.ids.size());
  std::vector<float> odds(counts.size());
  std::ranges::transform(counts, odds.begin(), [&](double count) {
    return static_cast<float>(std::log((count + 0.5) / (all - count + 0.5)));
  });
  return odds;
}

std::vector<float> ComputeBalancedClassWeights(const Examples& examples, int64_t class_count) {
  std::vector<double> sizes(class_count);
  for (const int32_t label : examples.labels) ++sizes[label];
  const auto present_count = static_cast<double>(class_count - std::ranges::count(sizes, 0));
  std::vector<float> weights(class_count);
  std::ranges::transform(sizes, weights.begin(), [&](double size) {
    return size == 0 ? 1
                     : static_cast<float>(static_cast<double>(examples.labels.size()) /
                                          (present_count * size));
  });
  return weights;
}

at::Tensor EncodeOneHot(const std::vector<int32_t>& labels, int64_t class_count,
                        c10::Device device) {
  return TargetBuilder({.ids = labels, .labels = labels}, /*balance_classes=*/false, class_count,
                       device)
      .BuildAll()
      .labels;
}

double ScoreRows(Metric metric, const at::Tensor& logits, const Examples& held_out) {
  const std::vector<float> scores = CopyToHost(logits);
  return held_out.label_sets.empty()
             ? ComputeMetric(metric, scores, logits.size(1), held_out.labels, held_out.positive)
             : ComputeMicroF1(scores, held_out.label_sets);
}

double ScoreExamples(Metric metric, const at::Tensor& logits, const Examples& held_out) {
  return ScoreRows(metric, logits.index_select(0, CopyToDevice(held_out.ids, logits.device())),
                   held_out);
}

at::Tensor ComputeLabelLoss(const at::Tensor& logits, const Targets& targets) {
  return targets.multi_label
             ? ComputeBinaryCrossEntropy(logits, targets.labels, targets.sample_weights)
             : ComputeCrossEntropy(logits, targets.GetWeightedLabels());
}

TargetBuilder::TargetBuilder(const Examples& examples, bool balance_classes, int64_t output_count,
                             c10::Device device)
    : examples_(examples), output_count_(output_count), device_(device) {
  TORCH_CHECK(examples.label_sets.empty() ||
                  std::ssize(examples.label_sets) == std::ssize(examples.ids) * output_count,
              "several labels per node need one logit per label; use output=mean");
  if (balance_classes && examples.label_sets.empty())
    class_weights_ = ComputeBalancedClassWeights(examples, output_count);
}

Targets TargetBuilder::Build(std::span<const int32_t> positions,
                             std::span<const float> weights) const {
  const bool multi_label = !examples_.label_sets.empty();
  const int64_t hard_label_count = std::ssize(examples_.labels);
  std::vector<float> labels(positions.size() * output_count_);
  std::vector<float> sample_weights(weights.begin(), weights.end());
  if (!class_weights_.empty()) sample_weights.resize(positions.size(), 1);
  for (size_t i = 0; i < positions.size(); ++i) {
    const int64_t position = positions[i];
    const std::span<float> row = std::span(labels).subspan(i * output_count_, output_count_);
    if (multi_label) {
      std::copy_n(&examples_.label_sets[position * output_count_], output_count_, row.begin());
    } else if (position < hard_label_count) {
      row[examples_.labels[position]] = 1;
    } else {
      std::copy_n(&examples_.soft_labels[(position - hard_label_count) * output_count_],
                  output_count_, row.begin());
    }
    if (class_weights_.empty()) continue;
    // A soft label's loss is a mixture of its classes' losses, each with that class's weight.
    std::ranges::transform(row, class_weights_, row.begin(), std::multiplies());
    const float weight = std::accumulate(row.begin(), row.end(), 0.0F);
    for (float& label : row) label /= weight;
    sample_weights[i] *= weight;
  }
  return {.labels = CopyToDevice(labels, device_).view({std::ssize(positions), output_count_}),
          .sample_weights = sample_weights.empty()
                                ? at::Tensor()
                                : CopyToDevice(sample_weights, device_).unsqueeze(1),
          .multi_label = multi_label};
}

Targets TargetBuilder::BuildAll() const {
  std::vector<int32_t> positions(examples_.ids.size());
  std::iota(positions.begin(), positions.end(), 0);
  return Build(positions);
}

}  // namespace augbench
