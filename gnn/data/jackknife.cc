#include "gnn/data/jackknife.h"

#include <cmath>
#include <numeric>

#include "gnn/base/random.h"

namespace augbench {

std::vector<int32_t> GatherLabels(const Dataset& data, std::span<const int32_t> examples) {
  if (data.multi_label()) return {};
  std::vector<int32_t> labels;
  labels.reserve(examples.size());
  for (const int32_t example : examples) labels.push_back(data.labels[example]);
  return labels;
}

double ScoreLogits(Metric metric, std::span<const float> logits, const Dataset& data,
                   std::span<const int32_t> examples, int32_t positive_class) {
  if (data.multi_label()) {
    std::vector<uint8_t> label_sets;
    for (const int64_t example : examples)
      label_sets.append_range(
          std::span(data.label_sets).subspan(example * data.classes, data.classes));
    return ComputeMicroF1(logits, label_sets);
  }
  return ComputeMetric(metric, logits, data.classes, GatherLabels(data, examples), positive_class);
}

std::vector<float> ComputeJackknifeScores(Metric metric, std::span<const float> logits,
                                          const Dataset& data, std::span<const int32_t> examples,
                                          int32_t positive_class) {
  constexpr RandomKey kKey = RandomKey(0).Child("jackknife");
  std::vector<float> scores;
  std::vector<float> kept_logits;
  std::vector<int32_t> kept_examples;
  for (uint32_t block = 0; block < kJackknifeBlockCount; ++block) {
    kept_logits.clear();
    kept_examples.clear();
    for (size_t row = 0; row < examples.size(); ++row) {
      if (kKey.Bits32(examples[row]) % kJackknifeBlockCount == block) continue;
      kept_examples.push_back(examples[row]);
      kept_logits.append_range(logits.subspan(row * data.classes, data.classes));
    }
    if (kept_examples.empty()) return {};
    scores.push_back(
        static_cast<float>(ScoreLogits(metric, kept_logits, data, kept_examples, positive_class)));
    if (!std::isfinite(scores.back())) return {};
  }
  return scores;
}

double ComputeJackknifeVariance(std::span<const float> scores) {
  const auto count = static_cast<double>(scores.size());
  const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / count;
  double squares = 0;
  for (const float score : scores) squares += (score - mean) * (score - mean);
  return squares * (count - 1) / count;
}

}  // namespace augbench
