// Turns a classifier's logits into probabilities and labels, with parameters fitted on validation
// data. Matrices have a row per example and a column per class, in row-major order.

#ifndef BENCHMARKS_SEARCH_CALIBRATION_H_
#define BENCHMARKS_SEARCH_CALIBRATION_H_

#include <cstdint>
#include <span>
#include <vector>

#include "gnn/data/metric.h"

namespace augbench {

// Computes softmax(scale * logits + bias).
struct Calibrator {
  std::vector<double> ComputeProbabilities(std::span<const float> logits) const;

  double scale = 1;
  std::vector<double> bias;  // per class
};

// Minimizes the negative log-likelihood of `labels` over the scale and one bias parameter. For two
// classes that is Platt scaling. For more it is temperature scaling, with the bias a multiple of
// the log of `class_priors`, the positive class frequencies in training. `is_class_weighted` says
// whether training weighted the classes equally; it centers the prior on the bias.
Calibrator FitCalibrator(std::span<const float> logits, std::span<const int32_t> labels,
                         std::span<const double> class_priors, bool is_class_weighted);

// Returns for each row the class with the largest ratio of probability to threshold.
std::vector<int32_t> ApplyThresholds(std::span<const double> probabilities,
                                     std::span<const double> thresholds);

// The metric that scores labels: `metric` itself, or macro-F1 if `metric` scores a ranking.
Metric GetLabelMetric(Metric metric);

// In percent. `metric` must be a result of GetLabelMetric.
double ScoreLabels(Metric metric, std::span<const int32_t> predicted,
                   std::span<const int32_t> labels, int64_t class_count);

// Returns the per-class thresholds that maximize GetLabelMetric(metric) on `labels`. Ties go to the
// thresholds closest to equal. Accuracy always gets equal thresholds, which are optimal for
// calibrated probabilities. For two classes the thresholds sum to 1.
std::vector<double> SelectThresholds(Metric metric, std::span<const double> probabilities,
                                     std::span<const int32_t> labels,
                                     std::span<const double> class_priors);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_CALIBRATION_H_
