#include "reports/summary_json.h"

#include <nlohmann/json.hpp>

#include "benchmarks/store/serialization.h"

namespace augbench {

namespace {

using Json = nlohmann::ordered_json;

Json EncodeRecommendation(const Recommendation& recommendation) {
  const SavedModel& model = recommendation.model;
  Json best = {{"model", model.model},
               {"method", model.method},
               {"settings", Json::parse(SettingsToJson(model.settings))},
               {"metric", GetMetricName(model.metric)},
               {"validation", model.validation},
               {"test", model.test.score},
               {"test_low", model.test.low},
               {"test_high", model.test.high},
               {"ensemble_size", std::max<size_t>(model.members.size(), 1)},
               {"notes", recommendation.notes}};
  for (const auto& [name, test] : recommendation.baselines)
    best["baselines"].push_back(
        {{"model", name}, {"test", test.score}, {"test_low", test.low}, {"test_high", test.high}});
  return best;
}

Json EncodeComparison(const CellSummary& entry, const Comparison& comparison) {
  const CellId& id = entry.cell.id;
  const Difference& difference = comparison.difference;
  return {{"dataset", id.dataset},
          {"model", id.model},
          {"method", id.method},
          {"reference", GetReferenceName(id, comparison.reference)},
          {"effect", difference.mean},
          {"low", difference.margin ? Json(difference.mean - *difference.margin) : Json()},
          {"high", difference.margin ? Json(difference.mean + *difference.margin) : Json()},
          {"p", GetVerdict(entry) == Verdict::kNone ? Json() : Json(comparison.significance.p)},
          {"verdict", FormatVerdict(entry)},
          {"metric", id.metric},
          {"split", id.split},
          {"observations", difference.units}};
}

}  // namespace

std::string FormatSummaryJson(std::span<const CellSummary> entries,
                              const Recommendation* recommendation) {
  Json summary = {
      {"best", recommendation == nullptr ? Json() : EncodeRecommendation(*recommendation)},
      {"comparisons", Json::array()}};
  for (const CellSummary& entry : entries) {
    if (entry.comparison && !entry.comparison->repeated)
      summary["comparisons"].push_back(EncodeComparison(entry, *entry.comparison));
  }
  return summary.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace augbench
