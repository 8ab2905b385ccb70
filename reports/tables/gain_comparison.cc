#include "reports/tables/gain_comparison.h"

#include <optional>
#include <string>

#include "benchmarks/stats/significance.h"
#include "benchmarks/text/formatting.h"

namespace augbench {
namespace {

struct GainComparison {
  size_t table_index;
  LocatedSummary imported;
  LocatedSummary baseline;
  Difference difference;
  bool undertrained;
};

bool HasOwnGain(const CellSummary& entry) {
  return entry.gain && entry.cell.id.method != kVanilla &&
         !(entry.comparison && entry.comparison->repeated);
}

bool ShouldCompare(const LocatedSummary& imported, const LocatedSummary& baseline) {
  // Two imported methods are compared once.
  return !imported.row.source.empty() && imported.row.model == baseline.row.model &&
         imported.entry.cell.id.data_hash == baseline.entry.cell.id.data_hash &&
         (baseline.row.source.empty() || &baseline.row < &imported.row) &&
         HasOwnGain(imported.entry) && HasOwnGain(baseline.entry);
}

std::vector<GainComparison> ListGainComparisons(std::span<const ResultTable> tables) {
  std::vector<GainComparison> comparisons;
  for (size_t index = 0; index < tables.size(); ++index) {
    const std::vector<LocatedSummary> summaries = ListSummaries(tables[index]);
    for (const LocatedSummary& imported : summaries) {
      for (const LocatedSummary& baseline : summaries) {
        if (!ShouldCompare(imported, baseline)) continue;
        const Gain& gain = *imported.entry.gain;
        const Gain& baseline_gain = *baseline.entry.gain;
        const std::optional<Difference> difference =
            ComputePairedDifference(gain.scores, baseline_gain.scores, imported.entry.design);
        if (!difference) continue;
        comparisons.push_back({index, imported, baseline, *difference,
                               gain.undertrained || baseline_gain.undertrained});
      }
    }
  }
  return comparisons;
}

TextTable::Line FormatAnswer(const GainComparison& comparison, Verdict verdict) {
  if (verdict == Verdict::kHelps) return {"better", TextTable::Style::kBold};
  if (verdict == Verdict::kHurts) return {"worse", TextTable::Style::kBold};
  if (verdict == Verdict::kNoEvidence) return {"no evidence"};
  if (comparison.undertrained) return {"undertrained"};
  return {comparison.difference.margin ? "no spread" : "one pair"};
}

}  // namespace

std::vector<TextTable> MakeGainComparisonTables(std::span<const ResultTable> tables) {
  const std::vector<GainComparison> comparisons = ListGainComparisons(tables);
  std::vector<Difference> differences;
  differences.reserve(comparisons.size());
  for (const GainComparison& comparison : comparisons)
    differences.push_back(comparison.undertrained ? Difference() : comparison.difference);
  const std::vector<SignificanceResult> results = RunSignificanceTests(differences);

  std::vector<TextTable> text_tables(
      tables.size(),
      {.heading = "Imported methods against the baselines",
       .legend =
           "The imported method's gain over the vanilla of its framework, minus the "
           "baseline's gain over its own, in points and paired by split and seed. Each "
           "interval is 95% on its own; p has Holm's correction for all such tests in the report.",
       .header = {"Data", "Model", "Imported method", "Baseline", "Difference", "p", "Answer"}});
  for (size_t i = 0; i < comparisons.size(); ++i) {
    const auto& [table_index, imported, baseline, difference, undertrained] = comparisons[i];
    text_tables[table_index].rows.push_back(
        {{{imported.dataset}},
         {{imported.row.model}},
         {{imported.row.method}},
         {{baseline.row.method}},
         {{FormatInterval(difference.mean, difference.margin)},
          {FormatSampleSize(difference), TextTable::Style::kDetail}},
         {{FormatPValue(results[i])}},
         {FormatAnswer(comparisons[i], results[i].verdict)}});
  }
  return text_tables;
}

}  // namespace augbench
