#include "reports/tables/report_tables.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmarks/stats/significance.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "reports/tables/cell_summary.h"
#include "reports/tables/text_table.h"

namespace augbench {
namespace {

using enum TextTable::Style;

// A model's own `vanilla` is compared only with `mlp`.
bool IsComparedWithMlp(const ResultTable& table, const CellSummary& entry) {
  return entry.cell.id.method == table.against;
}

constexpr const char* kTheGraph = "the graph";

bool HasOwnVerdict(const CellSummary& entry) {
  return entry.comparison ? !entry.comparison->repeated : !FormatVerdict(entry).empty();
}

std::string FormatTimeRatio(const CellSummary& entry) {
  if (!entry.comparison || !entry.comparison->time_ratio) return "";
  return absl::StrFormat("%.1f×", *entry.comparison->time_ratio);
}

TextTable::TableCell DescribeDiagnostics(const CellSummary& entry) {
  TextTable::TableCell cell;
  if (const std::optional<EpochCounts>& counts = entry.epoch_counts) {
    cell.push_back({absl::StrFormat("updates in %.1f%% of epochs (%.0f of %.0f)",
                                    100 * counts->update_count / counts->epoch_count,
                                    counts->update_count, counts->epoch_count)});
  }
  for (const auto& [name, values] : entry.cell.diagnostics) {
    if (name == kStillRising) continue;  // the score table shows it, as "undertrained"
    const double mean = ComputeSummary(values).mean;
    cell.push_back({std::abs(mean) >= 100 ? absl::StrFormat("%s %.0f", name, mean)
                                          : absl::StrFormat("%s %.3g", name, mean)});
  }
  if (const double epochs = ComputeSummary(entry.cell.epochs).mean;
      !cell.empty() && !entry.epoch_counts && epochs > 0)
    cell.push_back({absl::StrFormat("in %.0f epochs", epochs), kSmall});
  return cell;
}

using SeedsByCause = std::map<std::string, std::vector<int64_t>>;

constexpr size_t kMaxCauseLength = 300;

// A row for each cell and cause. Causes can differ from run to run, so only the first are listed.
TextTable MakeCauseTable(const ResultTable& table, std::string heading, std::string legend,
                         SeedsByCause CellResult::* causes) {
  constexpr int kMaxCauses = 20;
  TextTable text_table = {
      std::move(heading), std::move(legend), {"Data", "Model", "Method", "Runs", "Seeds", "Cause"}};
  for (const auto& [dataset, row, entry] : ListSummaries(table)) {
    int listed = 0;
    for (const auto& [cause, seeds] : entry.cell.*causes) {
      if (++listed > kMaxCauses) break;
      const std::set<int64_t> sorted(seeds.begin(), seeds.end());
      text_table.AddRow({dataset, row.model, row.method, absl::StrCat(seeds.size()),
                         SanitizeLine(absl::StrJoin(sorted, ", "), 40),
                         SanitizeLine(cause, kMaxCauseLength)});
    }
  }
  return text_table;
}

constexpr std::pair<const char*, const char*> kCounts[] = {
    {"graphs", "Graphs"},     {"nodes", "Nodes"},
    {"edges", "Edges"},       {"isolated_nodes", "Nodes without edges"},
    {"features", "Features"}, {"classes", "Classes"}};

std::string FormatClassBalance(const DatasetRecord& data) {
  constexpr size_t kMaxListedClasses = 20;
  const std::vector<int64_t>& sizes = data.class_sizes;
  const double labeled_count = std::max(1.0, std::accumulate(sizes.begin(), sizes.end(), 0.0));
  std::vector<std::string> parts;
  for (size_t i = 0; i < std::min(sizes.size(), kMaxListedClasses); ++i) {
    parts.push_back(absl::StrFormat(
        "%s: %d (%.1f%%)", i < data.class_names.size() ? data.class_names[i] : absl::StrCat(i),
        sizes[i], 100 * sizes[i] / labeled_count));
  }
  if (sizes.size() > parts.size())
    parts.push_back(absl::StrCat("and ", sizes.size() - parts.size(), " more"));
  return absl::StrJoin(parts, "; ");
}

}  // namespace

TextTable MakeVerdictCountTable(std::span<const ResultTable> tables) {
  std::map<std::string, std::vector<Verdict>> by_method;
  for (const ResultTable& table : tables) {
    for (const auto& [dataset, row, entry] : ListSummaries(table)) {
      if (!HasOwnVerdict(entry)) continue;
      by_method[IsComparedWithMlp(table, entry) ? kTheGraph : FormatMethodLabel(entry.cell.id, "")]
          .push_back(GetVerdict(entry));
    }
  }
  if (std::ranges::all_of(by_method, [](const auto& one) { return one.second.size() == 1; }))
    return {};
  TextTable text_table = {"By method",
                          "How many of the comparisons below give each answer.",
                          {"Method", "Helps", "Hurts", "No evidence", "No verdict"}};
  for (const auto& [method, verdicts] : by_method) {
    std::vector<std::string> texts = {method};
    for (const Verdict verdict :
         {Verdict::kHelps, Verdict::kHurts, Verdict::kNoEvidence, Verdict::kNone}) {
      texts.push_back(absl::StrCat(std::ranges::count(verdicts, verdict)));
    }
    text_table.AddRow(texts);
  }
  return text_table;
}

TextTable MakeVerdictTable(const ResultTable& table) {
  TextTable text_table = {
      .heading = table.title,
      .header = {"Data", "Model", "Method", "Answer", "Effect [95%]", "p", "Time", "To settle it"}};
  for (const auto& [dataset, row, entry] : ListSummaries(table)) {
    if (!HasOwnVerdict(entry)) continue;
    text_table.rows.push_back(
        {{{dataset}},
         {{row.model}},
         {{IsComparedWithMlp(table, entry) ? kTheGraph : row.method}},
         {{FormatVerdict(entry), IsSignificant(entry) ? kBold : kPlain},
          {FormatCaveat(entry), kSmall}},
         {{FormatDifference(entry)}, {FormatPairing(entry), kSmall}},
         {{entry.comparison ? FormatPValue(entry.comparison->significance) : ""}},
         {{FormatTimeRatio(entry)}, {FormatTrainTime(entry), kSmall}},
         {{FormatExtraRepeats(entry)}}});
  }
  return text_table;
}

std::string FormatVerdictLegend(std::span<const ResultTable> tables) {
  const std::string against = EscapeMarkdown(tables.front().against);
  return absl::StrCat(
      "\n- **Effect** is the test score minus that of ", against,
      " on the same splits and seeds, in points. **Time** is that of a run, against the same.\n"
      "- A method **helps** or **hurts** if p is under 0.05 after Holm's correction for all of "
      "this "
      "report's comparisons. An interval is not so corrected, and may exclude zero without an "
      "answer.\n"
      "- **No evidence** does not mean no effect: the interval shows how large one could be. The "
      "repeats **to settle it** assume that the effect and its spread are as measured; out of "
      "reach means that ",
      kMaxExtraRepeats,
      " more would not do.\n"
      "- An **undertrained** cell, whose validation score was still rising or which had under 20 "
      "updates, gets no verdict.\n");
}

TextTable MakeScoreTable(const ResultTable& table) {
  bool over_splits = false;
  bool published = false;
  TextTable text_table = MakeGridTable(
      table, "Scores", "Mean ± standard deviation over n runs, in percent.",
      [&](const CellSummary& entry) -> TextTable::TableCell {
        over_splits |= entry.test.n < std::ssize(entry.cell.scores);
        published |= entry.published != nullptr;
        return {
            {FormatScore(entry)},
            {"n = " + FormatRunCount(entry) + (entry.undertrained ? ", undertrained" : ""), kSmall},
            {FormatSelectedSettings(entry), kDetail},
            {entry.published != nullptr ? "published " + FormatPublishedScore(entry.published) : "",
             kSmall}};
      });
  if (over_splits)
    text_table.legend += " For a set of graphs both are over the folds' or splits' means.";
  if (published) absl::StrAppend(&text_table.legend, " ", kPublishedLegend);
  return text_table;
}

TextTable MakeDifferenceTable(const ResultTable& table) {
  return MakeGridTable(
      table, "Difference from " + table.against,
      "Paired mean difference in points, with its own 95% interval. Bold ones hold after Holm's "
      "correction for all of the report's comparisons.",
      [](const CellSummary& entry) -> TextTable::TableCell {
        return {{FormatDifference(entry), IsSignificant(entry) ? kBold : kPlain},
                {FormatVerdict(entry)},
                {FormatCaveat(entry), kSmall},
                {FormatPairing(entry), kDetail}};
      });
}

TextTable MakeSearchTable(const ResultTable& table) {
  return MakeGridTable(
      table, "Searches",
      "The candidates, and what each was tried on. The best mean validation score won.",
      [](const CellSummary& entry) -> TextTable::TableCell {
        const Search& search = entry.cell.id.search;
        return {
            {FormatCandidates(search.candidates)},
            {search.draws > 0 ? absl::StrCat("the defaults and ", search.draws - 1, " drawn") : "",
             kSmall},
            {search.trials, kSmall}};
      });
}

TextTable MakeTimeTable(const ResultTable& table) {
  return MakeGridTable(
      table, "Training", "Mean wall-clock time per run, without loading the data.",
      [](const CellSummary& entry) -> TextTable::TableCell { return {{FormatTrainTime(entry)}}; });
}

TextTable MakeDiagnosticTable(const ResultTable& table) {
  return MakeGridTable(table, "Diagnostics",
                       "The values that models and methods report at the end of a run, and the "
                       "share of epochs that updated the weights if some did not: means over runs.",
                       DescribeDiagnostics);
}

TextTable MakeFailureTable(const ResultTable& table) {
  return MakeCauseTable(table, "Failed runs",
                        "These count in no figure above. The export has every cause in full.",
                        &CellResult::failures);
}

TextTable MakeFlagTable(const ResultTable& table) {
  return MakeCauseTable(table, "Flagged runs", "These count in the figures above.",
                        &CellResult::flags);
}

TextTable MakeFailedTrialTable(std::span<const CellResult> trials,
                               const DefaultSettings& defaults) {
  TextTable text_table = {"Failed trials",
                          "These candidates could not win their searches.",
                          {"Data", "Model", "Method", "Settings", "Runs", "Cause"}};
  for (const CellResult& cell : trials) {
    if (cell.failures.empty()) continue;
    const CellId& id = cell.id;
    const std::string settings =
        FormatChangedSettings(JoinSettings(id.model_settings, id.method_settings),
                              defaults(id.dataset, id.model, id.method).value_or(Settings()));
    text_table.AddRow({id.dataset, id.model, id.method, settings,
                       absl::StrCat(CountFailedRuns(cell)),
                       SanitizeLine(cell.failures.begin()->first, kMaxCauseLength)});
  }
  return text_table;
}

TextTable MakeDatasetTable(const DatasetRecord& data, const std::string& title) {
  TextTable text_table = {.heading = title, .header = {"Hash", data.hash}};
  if (title != data.name) text_table.AddRow({"Path", data.name});
  for (const auto& [name, label] : kCounts) {
    if (data.figures.contains(name))
      text_table.AddRow({label, absl::StrFormat("%.0f", data.figures.at(name))});
  }
  if (!data.class_sizes.empty()) text_table.AddRow({"Labels", FormatClassBalance(data)});
  if (const auto share = data.figures.find("edge_homophily"); share != data.figures.end()) {
    text_table.AddRow(
        {"Homophily",
         absl::StrFormat("%.1f%% of the edges between labelled nodes stay within a class",
                         100 * share->second)});
  }
  if (!data.notes.empty()) {
    text_table.AddRow({"How it was read", ""});
    for (const std::string& note : data.notes) text_table.rows.back().back().push_back({note});
  }
  return text_table;
}

}  // namespace augbench
