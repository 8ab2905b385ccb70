#include "benchmarks/search/calibration.h"

#include <algorithm>
#include <cmath>

#include "boost/math/tools/minima.hpp"

namespace augbench {
namespace {

// Standard deviations of the Gaussian priors, which keep the optimum finite when the validation set
// is separable or lacks a class.
constexpr double kLogScaleDeviation = 2;
constexpr double kBiasDeviation = 3;

constexpr double kMaxLogScale = 8;
constexpr double kMaxBias = 100;  // at a scale of at most 1
constexpr int kPrecisionBits = 20;

// Writes the log-softmax of the calibrated `logits` of one example to `output`.
void ComputeLogProbabilities(const Calibrator& calibrator, std::span<const float> logits,
                             std::span<double> output) {
  for (size_t c = 0; c < output.size(); ++c)
    output[c] = calibrator.scale * logits[c] + calibrator.bias[c];
  const double maximum = std::ranges::max(output);
  double sum = 0;
  for (const double value : output) sum += std::exp(value - maximum);
  const double normalizer = maximum + std::log(sum);
  for (double& value : output) value -= normalizer;
}

double ComputeNegativeLogLikelihood(const Calibrator& calibrator, std::span<const float> logits,
                                    std::span<const int32_t> labels) {
  std::vector<double> row(calibrator.bias.size());
  double loss = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    ComputeLogProbabilities(calibrator, logits.subspan(i * row.size(), row.size()), row);
    loss -= row[labels[i]];
  }
  return loss;
}

// Candidates have at most 4 decimals, so that their printed form is exact. They
// are ordered from equal thresholds outwards.
std::vector<std::vector<double>> ListThresholdCandidates(std::span<const double> class_priors) {
  std::vector<std::vector<double>> candidates;
  if (class_priors.size() == 2) {
    for (int step = 100, value = 5000; value > 0; value -= step) {
      const double threshold = value / 10000.0;
      candidates.push_back({1 - threshold, threshold});
      candidates.push_back({threshold, 1 - threshold});
      if (value == 10 * step && step > 1) step /= 10;
    }
    return candidates;
  }
  // An exponent of 1 is the Bayes rule for balanced accuracy.
  const double largest_prior = std::ranges::max(class_priors);
  for (int tenths = 0; tenths <= 10; ++tenths) {
    std::vector<double>& thresholds = candidates.emplace_back();
    for (const double share : class_priors)
      thresholds.push_back(std::ceil(1e4 * std::pow(share / largest_prior, tenths / 10.0)) / 1e4);
  }
  return candidates;
}

}  // namespace

std::vector<double> Calibrator::ComputeProbabilities(std::span<const float> logits) const {
  std::vector<double> probabilities(logits.size());
  for (size_t offset = 0; offset < logits.size(); offset += bias.size()) {
    ComputeLogProbabilities(*this, logits.subspan(offset, bias.size()),
                            std::span(probabilities).subspan(offset, bias.size()));
  }
  for (double& value : probabilities) value = std::exp(value);
  return probabilities;
}

Calibrator FitCalibrator(std::span<const float> logits, std::span<const int32_t> labels,
                         std::span<const double> class_priors, bool is_class_weighted) {
  using boost::math::tools::brent_find_minima;
  // At shift 0, the bias undoes the class weights by Bayes' rule.
  const auto make_calibrator = [&](double log_scale, double shift) {
    Calibrator calibrator = {.scale = std::exp(log_scale)};
    for (size_t c = 0; c < class_priors.size(); ++c) {
      const double log_prior = std::log(class_priors[c]);
      const double direction = class_priors.size() == 2 ? static_cast<double>(c) : log_prior;
      calibrator.bias.push_back((is_class_weighted ? log_prior : 0) +
                                shift * std::max(1.0, calibrator.scale) * direction);
    }
    return calibrator;
  };
  // Returns the best shift and its loss.
  const auto fit_shift = [&](double log_scale) {
    const auto compute_loss = [&](double shift) {
      return ComputeNegativeLogLikelihood(make_calibrator(log_scale, shift), logits, labels) +
             (std::pow(log_scale / kLogScaleDeviation, 2) + std::pow(shift / kBiasDeviation, 2)) /
                 2;
    };
    return brent_find_minima(compute_loss, -kMaxBias, kMaxBias, kPrecisionBits);
  };
  const double log_scale = brent_find_minima([&](double value) { return fit_shift(value).second; },
                                             -kMaxLogScale, kMaxLogScale, kPrecisionBits)
                               .first;
  return make_calibrator(log_scale, fit_shift(log_scale).first);
}

std::vector<int32_t> ApplyThresholds(std::span<const double> probabilities,
                                     std::span<const double> thresholds) {
  std::vector<int32_t> labels(probabilities.size() / thresholds.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    const auto row = probabilities.subspan(i * thresholds.size(), thresholds.size());
    for (int32_t c = 1; c < std::ssize(row); ++c) {
      if (row[c] / thresholds[c] > row[labels[i]] / thresholds[labels[i]]) labels[i] = c;
    }
  }
  return labels;
}

Metric GetLabelMetric(Metric metric) {
  return metric == Metric::kRocAuc || metric == Metric::kAveragePrecision ? Metric::kMacroF1
                                                                          : metric;
}

double ScoreLabels(Metric metric, std::span<const int32_t> predicted,
                   std::span<const int32_t> labels, int64_t class_count) {
  std::vector<float> one_hot(predicted.size() * class_count);
  for (size_t i = 0; i < predicted.size(); ++i) one_hot[i * class_count + predicted[i]] = 1;
  return ComputeMetric(metric, one_hot, class_count, labels, /*positive=*/1);
}

std::vector<double> SelectThresholds(Metric metric, std::span<const double> probabilities,
                                     std::span<const int32_t> labels,
                                     std::span<const double> class_priors) {
  const std::vector<std::vector<double>> candidates = ListThresholdCandidates(class_priors);
  if (metric == Metric::kAccuracy) return candidates.front();
  std::vector<double> scores;
  scores.reserve(candidates.size());
  for (const std::vector<double>& thresholds : candidates) {
    scores.push_back(ScoreLabels(GetLabelMetric(metric), ApplyThresholds(probabilities, thresholds),
                                 labels, std::ssize(class_priors)));
  }
  return candidates[std::ranges::max_element(scores) - scores.begin()];
}

}  // namespace augbench
