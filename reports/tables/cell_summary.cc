#include "reports/tables/cell_summary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmarks/grid/experiment_config.h"
#include "benchmarks/published/published.h"
#include "benchmarks/stats/cell_results.h"
#include "benchmarks/stats/cell_selection.h"
#include "benchmarks/stats/significance.h"
#include "benchmarks/store/dataset_titles.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "gnn/base/status.h"
#include "gnn/data/jackknife.h"

namespace augbench {
namespace {

absl::Status DescribeTraining(const Store& store, const CellResult& cell, CellSummary& entry) {
  constexpr size_t kMaxRunsWithCurves = 32;
  std::vector<RunRecord> sample;
  const auto add_run = [&](const RunRecord& run) {
    if (sample.size() < kMaxRunsWithCurves) sample.push_back(run);
    const auto scores = run.outcome.curves.find(kTestJackknife);
    if (scores != run.outcome.curves.end() && scores->second.size() == kJackknifeBlockCount)
      entry.jackknife_scores[{run.split_hash, run.seed}] = scores->second;
    return absl::OkStatus();
  };
  const std::vector<std::string> keys(std::from_range, std::views::values(cell.sample_keys));
  const size_t sample_size = std::min(keys.size(), kMaxRunsWithCurves);
  RETURN_IF_ERROR(store.ForEachRun(std::span(keys).first(sample_size), Curves::kRead, add_run));
  // The examples' variance must be as precise as the mean, or more repeats give false verdicts.
  if (!entry.jackknife_scores.empty())
    RETURN_IF_ERROR(store.ForEachRun(std::span(keys).subspan(sample_size), Curves::kRead, add_run));
  // A kernel has no epochs, and an imported run no curves.
  entry.undertrained =
      cell.id.source.empty() && GetMaxEpochs(cell.id.model_settings) > 0 && IsUndertrained(sample);

  entry.epoch_counts = ComputeEpochCounts(sample);
  entry.has_chain = std::ranges::any_of(sample, HasChain, &RunRecord::outcome);

  std::vector<std::vector<float>> validation;
  std::vector<std::vector<float>> loss;
  for (RunRecord& run : sample) {
    if (run.outcome.diagnostics.contains(kStillRising)) continue;
    validation.push_back(std::move(run.outcome.curves["validation"]));
    loss.push_back(std::move(run.outcome.curves["loss"]));
  }
  entry.validation_curve = ComputeMeanCurve(validation);
  entry.loss_curve = ComputeMeanCurve(loss);
  return absl::OkStatus();
}

Settings GetCellDefaults(const CellId& id, const ReportContext& context) {
  if (!id.source.empty()) return {};
  return context.defaults(id.dataset, id.model, id.method).value_or(Settings());
}

void DescribeSettings(const CellId& id, const ReportContext& context, CellSummary& entry) {
  const Settings all = JoinSettings(id.model_settings, id.method_settings);
  const Settings fixed = RemoveSearchedKeys(all, id.search.candidates);
  entry.settings = FormatChangedSettings(
      fixed, RemoveSearchedKeys(GetCellDefaults(id, context), id.search.candidates));
  entry.chosen = FormatChangedSettings(all, fixed);
  if (id.source.empty()) entry.published = context.published(id);
}

// Lists the reference's settings that differ from those implied by `id`, except randomly searched
// ones.
std::string FormatReferenceSettings(const CellId& reference, const CellId& id,
                                    const ReportContext& context) {
  // Two models that `tune` searched apart have few settings in common.
  const bool is_tuned_separately = reference.model != id.model && id.search.is_nested;
  if (reference.source != id.source || is_tuned_separately) return "";
  const Settings own = JoinSettings(reference.model_settings, reference.method_settings);
  Settings expected = JoinSettings(id.model_settings, GetCellDefaults(reference, context));
  std::erase_if(expected, [&](const auto& setting) { return !own.contains(setting.first); });
  const Candidates sampled =
      reference.search.draws > 0 ? reference.search.candidates : Candidates();
  return FormatChangedSettings(RemoveSearchedKeys(own, sampled),
                               RemoveSearchedKeys(expected, sampled));
}

std::optional<double> ComputeTimeRatio(const CellResult& cell, const CellResult& reference) {
  const double seconds = ComputeSummary(reference.train_seconds).mean;
  if (cell.id.source != reference.id.source || seconds == 0) return std::nullopt;
  return ComputeSummary(cell.train_seconds).mean / seconds;
}

// Equal for cells that differ only in their search, or in the name of their data.
auto GetRunSetIdentity(const CellResult& cell) {
  const CellId& id = cell.id;
  return std::tie(id.data_hash, id.split, id.metric, id.device, id.results_version, id.source,
                  id.model, id.method, id.model_settings, id.method_settings, cell.scores);
}

void CompareWithReferences(std::span<const CellResult> cells, const ReportContext& context,
                           std::span<CellSummary> entries) {
  std::vector<Difference> differences(cells.size());
  using Side = decltype(GetRunSetIdentity(cells[0]));
  std::map<std::pair<Side, Side>, size_t> firsts;
  std::vector<size_t> test_indices(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    const CellId& id = cells[i].id;
    if (id.method != context.against) entries[i].against = context.against;
    const CellResult* reference = FindReference(id, cells, context.against);
    if (reference == nullptr) continue;
    std::optional<Difference> difference =
        ComputePairedDifference(cells[i].scores, reference->scores, entries[i].design);
    if (!difference) continue;
    const CellSummary& reference_entry = entries[reference - cells.data()];
    AddExampleVariance(entries[i].jackknife_scores, reference_entry.jackknife_scores, *difference);
    test_indices[i] =
        firsts.try_emplace({GetRunSetIdentity(cells[i]), GetRunSetIdentity(*reference)}, i)
            .first->second;
    const bool undertrained = reference_entry.undertrained;
    entries[i].comparison = {.reference = reference->id,
                             .settings = FormatReferenceSettings(reference->id, id, context),
                             .reference_undertrained = undertrained,
                             .difference = *difference,
                             .time_ratio = ComputeTimeRatio(cells[i], *reference),
                             .repeated = test_indices[i] != i};
    if (test_indices[i] == i && !undertrained && !entries[i].undertrained)
      differences[i] = *difference;
  }
  const std::vector<SignificanceResult> test_results = RunSignificanceTests(differences);
  for (size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].comparison) entries[i].comparison->significance = test_results[test_indices[i]];
  }
}

void ComputeGains(std::span<const CellResult> cells, std::span<CellSummary> entries) {
  for (size_t i = 0; i < cells.size(); ++i) {
    const CellResult* vanilla = FindOwnVanilla(cells[i], cells);
    if (vanilla == nullptr) continue;
    Gain gain = {.undertrained =
                     entries[i].undertrained || entries[vanilla - cells.data()].undertrained};
    for (const auto& [run, score] : cells[i].scores) {
      if (vanilla->scores.contains(run)) gain.scores[run] = score - vanilla->scores.at(run);
    }
    if (!gain.scores.empty()) entries[i].gain = std::move(gain);
  }
}

std::string FormatMeanAndDeviation(double mean, double deviation) {
  return absl::StrFormat("%.2f ± %.2f", mean, deviation);
}

}  // namespace

absl::StatusOr<ReportContext> MakeReportContext(const Registry& registry) {
  ASSIGN_OR_RETURN(std::vector<PublishedCell> cells, ListPublishedCells(registry));
  return ReportContext{
      std::bind_front(GetDefaultSettings, registry),
      [cells = std::move(cells)](const CellId& id) { return FindPublishedScore(id, cells); }};
}

std::vector<Point> ComputeMeanCurve(std::span<const std::vector<float>> runs) {
  if (runs.empty()) return {};
  std::vector<size_t> lengths;
  for (const std::vector<float>& run : runs) lengths.push_back(run.size());
  std::ranges::sort(lengths);
  const size_t length = lengths[lengths.size() / 2];

  constexpr size_t kUpdatesPerExtraWidth = 12;
  std::vector<Point> curve;
  for (size_t first = 0, last = 0; first < length; first = last) {
    last = std::min(length, first + 1 + first / kUpdatesPerExtraWidth);
    std::vector<double> values;
    for (const std::vector<float>& run : runs) {
      for (size_t i = first; i < std::min(last, run.size()); ++i) {
        if (std::isfinite(run[i])) values.push_back(run[i]);
      }
    }
    if (values.empty()) continue;
    curve.push_back(
        {.x = static_cast<double>(first + 1 + last) / 2, .y = ComputeSummary(values).mean});
  }
  return curve;
}

absl::StatusOr<std::vector<CellSummary>> SummarizeCells(const Store& store,
                                                        std::vector<CellResult> cells,
                                                        const ReportContext& context) {
  ASSIGN_OR_RETURN(const std::vector<DatasetRecord> datasets, store.ListDatasets());
  std::set<std::string> dataset_names;
  for (const CellResult& cell : cells) dataset_names.insert(cell.id.dataset);
  const std::map<std::string, std::string> titles = MakeDatasetTitles(dataset_names);
  std::vector<CellSummary> entries(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    entries[i].dataset_title = titles.at(cells[i].id.dataset);
    const auto data = std::ranges::find(datasets, cells[i].id.data_hash, &DatasetRecord::hash);
    entries[i].design = InferDesign(cells[i], data == datasets.end() ? DatasetRecord() : *data);
    entries[i].test = ComputeSummary(cells[i].scores, entries[i].design);
    DescribeSettings(cells[i].id, context, entries[i]);
    RETURN_IF_ERROR(DescribeTraining(store, cells[i], entries[i]));
  }
  CompareWithReferences(cells, context, entries);
  if (HasImportedCell(cells)) ComputeGains(cells, entries);
  for (size_t i = 0; i < cells.size(); ++i) entries[i].cell = std::move(cells[i]);
  return entries;
}

std::string FormatScore(const CellSummary& entry) {
  const Summary& test = entry.test;
  if (test.n == 0) return "";
  return test.n == 1 ? absl::StrFormat("%.2f", test.mean)
                     : FormatMeanAndDeviation(test.mean, test.deviation);
}

std::string FormatRunCount(const CellSummary& entry) {
  const CellResult& cell = entry.cell;
  std::string text = absl::StrCat(cell.scores.size());
  if (entry.test.n < std::ssize(cell.scores)) {
    absl::StrAppend(&text, " on ", entry.test.n,
                    entry.design.unit == SamplingUnit::kFold ? " folds" : " splits");
  }
  if (!cell.failures.empty()) absl::StrAppend(&text, ", ", CountFailedRuns(cell), " failed");
  if (cell.flagged_runs > 0) absl::StrAppend(&text, ", ", cell.flagged_runs, " flagged");
  return text;
}

std::string FormatSelectedSettings(const CellSummary& entry) {
  if (entry.chosen.empty()) return "";
  const Search& search = entry.cell.id.search;
  return absl::StrCat(entry.chosen, " (best of ",
                      search.draws > 0 ? search.draws : CountCandidates(search.candidates), ")");
}

std::string FormatPublishedScore(const PublishedScore* published_score) {
  if (published_score == nullptr) return "";
  if (!published_score->mean) return "out of memory";
  return FormatMeanAndDeviation(*published_score->mean, published_score->deviation) +
         (published_score->quoted ? "†" : "");
}

std::string FormatDifference(const CellSummary& entry) {
  if (!entry.comparison) return "";
  return FormatInterval(entry.comparison->difference.mean, entry.comparison->difference.margin);
}

std::string FormatPairing(const CellSummary& entry) {
  if (!entry.comparison) return "";
  std::string text = FormatSampleSize(entry.comparison->difference);
  if (!entry.comparison->settings.empty())
    absl::StrAppend(&text, ", ", GetReferenceName(entry.cell.id, entry.comparison->reference),
                    " at ", entry.comparison->settings);
  return text;
}

std::string FormatVerdict(const CellSummary& entry) {
  if (!entry.comparison) {
    if (entry.against.empty()) return "";
    if (entry.cell.scores.empty()) return "every run failed";
    return absl::StrCat("no matching ", entry.against, " among these runs");
  }
  if (GetVerdict(entry) == Verdict::kHelps) return "helps";
  if (GetVerdict(entry) == Verdict::kHurts) return "hurts";
  if (GetVerdict(entry) == Verdict::kNoEvidence) return "no evidence";
  if (entry.undertrained) return "undertrained";
  if (entry.comparison->reference_undertrained)
    return GetReferenceName(entry.cell.id, entry.comparison->reference) + " undertrained";
  return entry.comparison->difference.margin ? "no spread" : "one pair";
}

std::string FormatCaveat(const CellSummary& entry) {
  if (!entry.comparison) return "";
  const CellId& reference = entry.comparison->reference;
  if (reference.model != entry.cell.id.model) return "against " + reference.model;
  return reference.source == entry.cell.id.source ? "" : "includes the frameworks' difference";
}

std::string FormatExtraRepeats(const CellSummary& entry) {
  if (!entry.comparison || IsSignificant(entry)) return "";
  if (entry.undertrained || entry.comparison->reference_undertrained) return "more epochs";
  if (GetVerdict(entry) == Verdict::kNone) return "more seeds";
  const std::optional<int64_t> extra_count = entry.comparison->significance.extra_repeats;
  if (!extra_count) return "out of reach";
  constexpr std::array kNouns = {"seed", "rerun", "split", "seed", "seed"};
  constexpr std::array kSuffixes = {"", "", "", " on each fold", " on each split"};
  const auto unit = static_cast<size_t>(entry.comparison->difference.unit);
  return absl::StrCat("about ", *extra_count, " more ", kNouns.at(unit),
                      *extra_count == 1 ? "" : "s", kSuffixes.at(unit));
}

std::string FormatTrainTime(const CellSummary& entry) {
  const Summary seconds = ComputeSummary(entry.cell.train_seconds);
  if (seconds.mean == 0) return "";
  return absl::StrFormat("%.*f s", seconds.mean < 10 ? 2 : 0, seconds.mean);
}

std::string FormatPValue(const SignificanceResult& significance) {
  if (significance.verdict == Verdict::kNone) return "";
  return significance.p < 0.001 ? "under 0.001" : absl::StrFormat("%.3f", significance.p);
}

std::string FormatApproximateDuration(double seconds) {
  struct TimeUnit {
    double seconds;
    const char* name;
  };
  for (const TimeUnit unit : {TimeUnit{86400, "days"}, {3600, "h"}, {60, "min"}}) {
    if (seconds >= 2 * unit.seconds)
      return absl::StrFormat("%.0f %s", seconds / unit.seconds, unit.name);
  }
  return absl::StrFormat("%.0f s", std::max(seconds, 1.0));
}

}  // namespace augbench
