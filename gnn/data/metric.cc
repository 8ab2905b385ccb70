#include "gnn/data/metric.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace augbench {

namespace {

struct ClassCounts {
  double actual = 0;
  double predicted = 0;
  double correct_count = 0;
};

std::vector<ClassCounts> CountByClass(std::span<const float> logits, int64_t classes,
                                      std::span<const int32_t> labels) {
  std::vector<ClassCounts> counts(classes);
  for (size_t i = 0; i < labels.size(); ++i) {
    const auto row = logits.subspan(i * classes, classes);
    const int64_t predicted = std::ranges::max_element(row) - row.begin();
    ++counts[labels[i]].actual;
    ++counts[predicted].predicted;
    if (predicted == labels[i]) ++counts[predicted].correct_count;
  }
  return counts;
}

// Returns the log odds of class `positive`, which rank like its probability but do not saturate.
double ComputeLogOdds(std::span<const float> row, int64_t positive) {
  double max_logit = -HUGE_VAL;
  for (int64_t c = 0; c < std::ssize(row); ++c) {
    if (c != positive) max_logit = std::max<double>(max_logit, row[c]);
  }
  double others = 0;
  for (int64_t c = 0; c < std::ssize(row); ++c) {
    if (c != positive) others += std::exp(row[c] - max_logit);
  }
  const double odds = row[positive] - max_logit - std::log(others);
  return std::isnan(odds) ? 0 : odds;  // NaN would break the sort
}

// ROC-AUC or average precision of one class against the rest, in [0, 1]. Ties share a threshold.
double ComputeRankingScore(Metric metric, std::span<const float> logits, int64_t classes,
                           std::span<const int32_t> labels, int64_t positive) {
  std::vector<std::pair<double, bool>> ranked(labels.size());
  for (size_t i = 0; i < labels.size(); ++i)
    ranked[i] = {ComputeLogOdds(logits.subspan(i * classes, classes), positive),
                 labels[i] == positive};
  std::ranges::sort(ranked, std::greater());

  double positives = 0;
  double negatives = 0;
  double roc_area = 0;
  double precisions = 0;
  for (size_t i = 0; i < ranked.size();) {
    double tied_positives = 0;
    double tied_negatives = 0;
    for (const double threshold = ranked[i].first;
         i < ranked.size() && ranked[i].first == threshold; ++i)
      ++(ranked[i].second ? tied_positives : tied_negatives);
    roc_area += tied_negatives * (positives + tied_positives / 2);
    positives += tied_positives;
    negatives += tied_negatives;
    precisions += tied_positives * positives / (positives + negatives);
  }
  if (metric == Metric::kAveragePrecision) return precisions / positives;
  return negatives == 0 ? 0.5 : roc_area / (positives * negatives);
}

}  // namespace

std::string_view GetMetricName(Metric metric) {
  constexpr std::array kNames = {"accuracy", "balanced_accuracy", "macro_f1",
                                 "roc_auc",  "average_precision", "micro_f1"};
  return kNames.at(static_cast<size_t>(metric));
}

int32_t ChoosePositiveClass(std::span<const int32_t> training_labels) {
  return 2 * std::ranges::count(training_labels, 0) < std::ssize(training_labels) ? 0 : 1;
}

double ComputeMetric(Metric metric, std::span<const float> logits, int64_t classes,
                     std::span<const int32_t> labels, int32_t positive) {
  const std::vector<ClassCounts> counts = CountByClass(logits, classes, labels);
  if (!WeightsClassesEqually(metric)) {
    double correct_count = 0;
    for (const ClassCounts& count : counts) correct_count += count.correct_count;
    return 100 * correct_count / static_cast<double>(labels.size());
  }
  const bool ranks = metric == Metric::kRocAuc || metric == Metric::kAveragePrecision;
  if (ranks && classes == 2 && counts[0].actual > 0 && counts[1].actual > 0)
    return 100 * ComputeRankingScore(metric, logits, 2, labels, positive);

  double sum = 0;
  double present = 0;
  for (int64_t c = 0; c < classes; ++c) {
    const auto [actual, predicted, correct_count] = counts[c];
    if (actual == 0) continue;
    ++present;
    if (ranks) {
      sum += ComputeRankingScore(metric, logits, classes, labels, c);
    } else {
      sum += metric == Metric::kMacroF1 ? 2 * correct_count / (actual + predicted)
                                        : correct_count / actual;
    }
  }
  return 100 * sum / present;
}

double ComputeMicroF1(std::span<const float> logits, std::span<const uint8_t> label_sets) {
  int64_t correct_count = 0;
  int64_t predicted_plus_actual = 0;  // 2 TP + FP + FN
  for (size_t i = 0; i < logits.size(); ++i) {
    const int predicted = logits[i] > 0 ? 1 : 0;
    correct_count += predicted & label_sets[i];
    predicted_plus_actual += predicted + label_sets[i];
  }
  return predicted_plus_actual == 0 ? 0
                                    : 200 * static_cast<double>(correct_count) /
                                          static_cast<double>(predicted_plus_actual);
}

}  // namespace augbench
