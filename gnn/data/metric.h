#ifndef GNN_DATA_METRIC_H_
#define GNN_DATA_METRIC_H_

#include <cstdint>
#include <span>
#include <string_view>

namespace augbench {

// The metric for model selection, tuning and scoring. Higher is better.
enum class Metric : uint8_t {
  kAccuracy,
  kBalancedAccuracy,
  kMacroF1,
  kRocAuc,
  kAveragePrecision,
  kMicroF1,  // the only metric for multi-label data, and valid only there
};

// Returns the metric's name, such as "balanced_accuracy".
std::string_view GetMetricName(Metric metric);

// Whether `metric` weights all classes equally regardless of frequency. If so, training does too.
inline bool WeightsClassesEqually(Metric metric) {
  return metric != Metric::kAccuracy && metric != Metric::kMicroF1;
}

// Returns the positive class of a binary task: the rarer in training, and class 1 in a tie.
int32_t ChoosePositiveClass(std::span<const int32_t> training_labels);

// Returns the score in percent. `logits` has a row of `classes` values per label. Class averages
// skip classes absent from `labels`. With two classes, average precision is for class `positive`.
double ComputeMetric(Metric metric, std::span<const float> logits, int64_t classes,
                     std::span<const int32_t> labels, int32_t positive);

// Returns micro-F1 in percent. A label is predicted where its logit is positive.
double ComputeMicroF1(std::span<const float> logits, std::span<const uint8_t> label_sets);

}  // namespace augbench

#endif  // GNN_DATA_METRIC_H_
