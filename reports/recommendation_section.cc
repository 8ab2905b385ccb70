#include "reports/recommendation_section.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "reports/plots/plot.h"
#include "reports/tables/text_table.h"

namespace augbench {

namespace {

constexpr size_t kMaxMatrixSize = 20;

std::string FormatScoreInterval(const ScoreInterval& interval) {
  return absl::StrFormat("%.2f [%.2f, %.2f]", interval.score, interval.low, interval.high);
}

TextTable MakeConfusionMatrix(const Recommendation& recommendation) {
  const std::vector<std::string>& names = recommendation.model.class_names;
  TextTable table = {"Confusion matrix",
                     "A row for each true class, and a column for each predicted one.",
                     {"True class"}};
  table.header.append_range(names);
  for (size_t label = 0; label < names.size(); ++label) {
    std::vector<std::string> row = {names[label]};
    for (const int64_t count : recommendation.confusion[label]) row.push_back(absl::StrCat(count));
    table.AddRow(row);
    table.rows.back()[label + 1].front().style = TextTable::Style::kBold;
  }
  return table;
}

TextTable MakeConfusionList(const Recommendation& recommendation) {
  const std::vector<std::string>& names = recommendation.model.class_names;
  std::vector<std::tuple<int64_t, size_t, size_t>> errors;
  for (size_t label = 0; label < names.size(); ++label) {
    for (size_t predicted = 0; predicted < names.size(); ++predicted) {
      const int64_t count = recommendation.confusion[label][predicted];
      if (predicted != label && count > 0) errors.emplace_back(count, label, predicted);
    }
  }
  std::ranges::sort(errors, std::greater());
  errors.resize(std::min(errors.size(), kMaxMatrixSize));
  TextTable table = {"Confusion matrix",
                     "Its largest entries off the diagonal.",
                     {"True class", "Predicted class", "Examples"}};
  for (const auto& [count, label, predicted] : errors)
    table.AddRow({names[label], names[predicted], absl::StrCat(count)});
  return table;
}

}  // namespace

std::string FormatRecommendation(const SavedModel& model, const std::string& description) {
  return absl::StrFormat("Best on validation: %s%s. Its held-out %s is %s.", description,
                         model.members.size() > 1
                             ? absl::StrCat(", as an ensemble of ", model.members.size(), " seeds")
                             : "",
                         GetMetricName(model.metric), FormatScoreInterval(model.test));
}

void AppendRecommendation(const Recommendation& recommendation, Page& page) {
  const SavedModel& model = recommendation.model;
  TextTable table = {
      .heading = absl::StrCat("On ", recommendation.test_size, " test examples of ", model.dataset),
      .legend =
          "The test set chose nothing. Intervals are 95%, for its sampling error. Each other "
          "model is the best of its own search, as one run without augmentation.",
      .header = {"Model", std::string(GetMetricName(model.metric))}};
  table.rows.push_back(
      {{{absl::StrCat("recommended: ", model.model, " + ", model.method), TextTable::Style::kBold}},
       {{FormatScoreInterval(model.test), TextTable::Style::kBold}}});
  for (const auto& [name, test] : recommendation.baselines)
    table.AddRow({name, FormatScoreInterval(test)});
  absl::StrAppend(&page.markdown, "\n## Recommendation\n\n",
                  EscapeMarkdown(FormatRecommendation(model, recommendation.description)), "\n",
                  RenderMarkdown(table));
  for (const std::string& note : recommendation.notes)
    absl::StrAppend(&page.markdown, "\n", EscapeMarkdown(note), "\n");
}

void AppendTestErrors(const Recommendation& recommendation, Page& page) {
  if (recommendation.confusion.empty()) return;
  const SavedModel& model = recommendation.model;
  absl::StrAppend(&page.markdown, "\n## The recommended model on the test set\n",
                  RenderMarkdown(model.class_names.size() <= kMaxMatrixSize
                                     ? MakeConfusionMatrix(recommendation)
                                     : MakeConfusionList(recommendation)));
  if (recommendation.precision_recall.empty()) return;
  Series curve = {.stroke = GetSeriesStroke(0)};
  for (const auto& [recall, precision] : recommendation.precision_recall) {
    // Average precision is the area under these steps.
    curve.points.push_back({curve.points.empty() ? 0 : curve.points.back().x, precision});
    curve.points.push_back({recall, precision});
  }
  page.AddFigure(
      "precision-recall",
      DrawPlots({.title = absl::StrCat("Precision for ", model.class_names[model.positive_class],
                                       ", in percent"),
                 .x_label = "Recall, in percent",
                 .rows = {{.plots = {{.series = {curve}, .y_span = {0, 100}}}}}}));
}

}  // namespace augbench
