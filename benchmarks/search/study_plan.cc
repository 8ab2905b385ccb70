#include "benchmarks/search/study_plan.h"

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "benchmarks/runner/memory.h"
#include "benchmarks/search/comparison.h"
#include "datasets/default_metric.h"
#include "gnn/base/status.h"

namespace augbench {

namespace {

// Fails if the metric is undefined on a split that the study uses.
absl::StatusOr<Metric> ResolveMetric(const TuneRequest& request, const Dataset& data) {
  ASSIGN_OR_RETURN(const Metric metric,
                   request.metric ? ParseMetric(*request.metric) : GetDefaultMetric(data));
  RETURN_IF_ERROR(CheckMetric(metric, data));
  ASSIGN_OR_RETURN(const Split split, MakeFinalSplit(data));
  RETURN_IF_ERROR(CheckMetricOnSplit(metric, data, split));
  for (const Split& given : data.given_splits)
    RETURN_IF_ERROR(CheckMetricOnSplit(metric, data, given));
  return metric;
}

}  // namespace

absl::StatusOr<ResolvedStudy> ResolveStudy(const TuneRequest& request, const Dataset& data,
                                           const Registry& registry,
                                           const StudyResources& resources) {
  const auto& [trials, reruns] = request.budget;
  if (trials.value_or(1) < 1 || reruns.value_or(1) < 1) {
    return absl::InvalidArgumentError(absl::StrCat("trials=", trials.value_or(1), " and reruns=",
                                                   reruns.value_or(1), " must both be at least 1"));
  }
  ASSIGN_OR_RETURN(const Metric metric, ResolveMetric(request, data));
  StudyPlanned plan = {.notes = data.warnings, .outer_split = ChooseOuterSplit(data).ToString()};
  if (!request.metric && WeightsClassesEqually(metric))
    plan.notes.push_back(FormatSkewNote(metric));
  ASSIGN_OR_RETURN(SearchSpace space,
                   SearchSpace::Create(request.selection, data, metric, registry,
                                       /*uses_defaults=*/trials == 1, plan.notes));
  const DataSize size = GetDataSize(data);
  for (const ModelGroup& group : space.groups()) {
    const std::vector<ExperimentConfig> candidates = space.ListInitialCandidates(group);
    const ExperimentConfig& first = candidates.front();
    if (!group.is_baseline) {
      RETURN_IF_ERROR(AnnotateStatus(
          FormatArmName(first), CheckFitsInMemory(EstimatePeakMemory(first, size, resources.device),
                                                  resources.memory_bytes)));
    }
    std::set<std::string> descriptions;
    for (const ExperimentConfig& candidate : candidates) {
      if (std::ssize(descriptions) < trials.value_or(std::ssize(candidates)) &&
          descriptions.insert(space.DescribeCandidate(candidate)).second)
        plan.initial_candidates.push_back(space.DescribeCandidate(candidate));
    }
  }
  for (const MethodSpec* method : space.methods()) plan.methods.push_back(method->description.name);
  if (!trials && !request.time_limit) {
    constexpr double kSecondsPerReferenceSecond = 8;  // measured on Cora, on a Zen 3
    plan.estimated_time =
        absl::Seconds(kSecondsPerReferenceSecond *
                      GetReferenceSeconds(space, size, request.budget) / resources.core_count);
  }
  return ResolvedStudy{std::move(space), std::move(plan)};
}

}  // namespace augbench
