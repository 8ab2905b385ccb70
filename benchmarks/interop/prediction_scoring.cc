#include "benchmarks/interop/prediction_scoring.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "absl/strings/str_join.h"
#include "datasets/errors.h"
#include "gnn/base/status.h"
#include "gnn/data/jackknife.h"

namespace augbench {
namespace {

// Allows for a softmax in half precision.
constexpr double kProbabilitySumTolerance = 0.01;

absl::Status CheckShape(std::span<const int64_t> shape, Metric metric, const Dataset& data) {
  const bool takes_class_indices =
      !data.multi_label() && metric != Metric::kRocAuc && metric != Metric::kAveragePrecision;
  if (shape.size() == 2 && shape[0] == data.examples() && shape[1] == data.classes) {
    return absl::OkStatus();
  }
  if (takes_class_indices && shape.size() == 1 && shape[0] == data.examples()) {
    return absl::OkStatus();
  }
  return MalformedInputError(
      "the predictions have the shape (", absl::StrJoin(shape, ", "), "); ", GetMetricName(metric),
      " needs logits or probabilities of the shape (", data.examples(), ", ", data.classes, ")",
      takes_class_indices ? absl::StrCat(", or ", data.examples(), " class indices") : "");
}

// Appends a row of `class_count` values per example. A class index becomes a one-hot row.
absl::Status AppendRows(const Array<float>& predictions, std::span<const int32_t> examples,
                        int64_t class_count, std::vector<double>& rows) {
  for (const int32_t example : examples) {
    if (predictions.shape.size() == 2) {
      const auto row = std::span(predictions.elements).subspan(example * class_count, class_count);
      if (!std::ranges::all_of(row, CanRepresent<float>)) {
        return MalformedInputError("the prediction of example ", example, " is not finite");
      }
      rows.append_range(row);
      continue;
    }
    const double index = predictions.elements[example];
    if (!CanRepresent<int32_t>(index) || index < 0 || index >= static_cast<double>(class_count)) {
      return MalformedInputError("the prediction of example ", example, " is ", index,
                                 "; expected a class index from 0 to ", class_count - 1);
    }
    for (int64_t c = 0; c < class_count; ++c) rows.push_back(c == std::lround(index) ? 1 : 0);
  }
  return absl::OkStatus();
}

bool AreProbabilities(std::span<const double> rows, const Dataset& data) {
  if (!std::ranges::all_of(rows, [](double value) { return value >= 0 && value <= 1; })) {
    return false;
  }
  if (data.multi_label()) return true;
  for (size_t start = 0; start < rows.size(); start += data.classes) {
    const auto row = rows.subspan(start, data.classes);
    if (std::abs(std::reduce(row.begin(), row.end()) - 1) > kProbabilitySumTolerance) return false;
  }
  return true;
}

std::vector<float> ConvertToLogits(std::span<const double> rows, const Dataset& data) {
  if (!AreProbabilities(rows, data)) return {rows.begin(), rows.end()};
  std::vector<float> logits(rows.size());
  std::ranges::transform(rows, logits.begin(), [&](double probability) {
    // Micro-F1 reads only the sign.
    if (data.multi_label()) return static_cast<float>(probability - 0.5);
    return static_cast<float>(std::log(std::max(probability, std::numeric_limits<double>::min())));
  });
  return logits;
}

}  // namespace

absl::StatusOr<HeldOutScores> ScorePredictions(const Array<float>& predictions, Metric metric,
                                               const Dataset& data, const Split& split) {
  RETURN_IF_ERROR(CheckShape(predictions.shape, metric, data));
  std::vector<double> rows;
  RETURN_IF_ERROR(AppendRows(predictions, split.validation, data.classes, rows));
  const size_t test_start = rows.size();
  RETURN_IF_ERROR(AppendRows(predictions, split.test, data.classes, rows));
  const std::vector<float> logits = ConvertToLogits(rows, data);
  const int32_t positive_class = ChoosePositiveClass(GatherLabels(data, split.train));
  return HeldOutScores{
      ScoreLogits(metric, std::span(logits).first(test_start), data, split.validation,
                  positive_class),
      ScoreLogits(metric, std::span(logits).subspan(test_start), data, split.test, positive_class)};
}

}  // namespace augbench
