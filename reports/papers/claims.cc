#include "reports/papers/claims.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmarks/stats/significance.h"
#include "benchmarks/text/formatting.h"
#include "reports/papers/paper_cell.h"
#include "reports/tables/cell_summary.h"

namespace augbench {
namespace {

using enum ClaimStatus;

// The pooled statistics of the valid contrasts.
struct Pooled {
  Interval ours;
  double published = 0;
  int64_t behind = 0;  // count of Verdict::kHurts, after Holm's correction
  ClaimResult result;  // all but its standing
};

std::optional<Pooled> PoolContrasts(std::span<const Contrast> contrasts) {
  DifferencesByDataset by_dataset;
  std::vector<Difference> differences;
  std::vector<double> published;
  for (const Contrast& contrast : contrasts) {
    if (!contrast.counts()) continue;
    by_dataset[contrast.cell->published_score.dataset].push_back(*contrast.ours);
    differences.push_back(*contrast.ours);
    published.push_back(contrast.published.value());
  }
  if (differences.empty()) return std::nullopt;
  const std::vector<SignificanceResult> test_results = RunSignificanceTests(differences);
  const int64_t ahead =
      std::ranges::count(test_results, Verdict::kHelps, &SignificanceResult::verdict);
  Pooled pooled = {
      .ours = PoolDifferences(by_dataset),
      .published = ComputeSummary(published).mean,
      .behind = std::ranges::count(test_results, Verdict::kHurts, &SignificanceResult::verdict)};
  pooled.result.evidence = absl::StrCat(FormatInterval(pooled.ours.mean, pooled.ours.margin),
                                        ", published ", FormatSignedPoints(pooled.published));
  pooled.result.basis = absl::StrFormat("%d of %d comparisons: clearly ahead in %d, behind in %d",
                                        differences.size(), contrasts.size(), ahead, pooled.behind);
  if (const auto rising = std::ranges::count(contrasts, true, &Contrast::undertrained); rising > 0)
    absl::StrAppend(&pooled.result.basis, "; ", rising, " more left out as undertrained");
  pooled.result.partial = differences.size() < contrasts.size();
  return pooled;
}

ClaimResult MakeUntestedResult(std::span<const Contrast> contrasts) {
  const auto rising = std::ranges::find_if(
      contrasts, [](const Contrast& each) { return each.undertrained && each.ours; });
  if (rising != contrasts.end()) {
    return {kNotTested, "validation was still rising at the last epoch",
            absl::StrFormat("%s then had %s, published %s", rising->cell->published_score.dataset,
                            FormatInterval(rising->ours->mean, rising->ours->margin),
                            FormatSignedPoints(*rising->published))};
  }
  const bool has_data = std::ranges::any_of(contrasts, [](const Contrast& contrast) {
    return IsDatasetReproduced(contrast.cell->published_score);
  });
  return {kNotTested, has_data ? "too few of the runs were made" : "the data was not at hand"};
}

// GPU runs share the device, so their times are not comparable.
bool IsTimed(const CellResult& cell) { return !cell.scores.empty() && RanOnCpu(cell); }

// Uses the fastest run, which is least affected by other load on the machine.
double GetSecondsPerEpoch(const CellResult& cell) {
  std::vector<double> seconds = cell.train_seconds;
  for (size_t run = 0; run < seconds.size(); ++run) seconds[run] /= cell.epochs[run];
  return std::ranges::min(seconds);
}

auto GetModelIdentity(const CellId& id) {
  return std::tie(id.dataset, id.split, id.model, id.model_settings);
}

// The authors call it GCN, but its layer is GraphSAGE's.
bool IsMixupsCode(const CellId& id) {
  return id.method == "mixup" && id.model == "graphsage" &&
         GetString(id.model_settings, "classifier") == "linear" &&
         GetDouble(id.model_settings, "weight_decay") == 0;
}

}  // namespace

std::string_view FormatClaimStatus(ClaimStatus status) {
  constexpr std::array kWords = {"held", "held in part", "unsettled", "did not hold", "not tested"};
  return kWords.at(static_cast<size_t>(status));
}

ClaimResult EvaluateGainClaim(std::span<const Contrast> contrasts) {
  std::optional<Pooled> pooled = PoolContrasts(contrasts);
  if (!pooled) return MakeUntestedResult(contrasts);
  const bool reaches = pooled->ours.high() >= pooled->published;
  ClaimStatus& status = pooled->result.status = reaches ? kInconclusive : kNotConfirmed;
  if (pooled->ours.low() > 0)
    status = reaches && pooled->behind == 0 ? kConfirmed : kPartlyConfirmed;
  return pooled->result;
}

ClaimResult EvaluateEquivalenceClaim(std::span<const Contrast> contrasts) {
  constexpr double kSmall = 1;
  std::optional<Pooled> pooled = PoolContrasts(contrasts);
  if (!pooled) return MakeUntestedResult(contrasts);
  const auto [mean, margin] = pooled->ours;
  ClaimStatus& status = pooled->result.status =
      std::abs(mean) - margin > kSmall ? kNotConfirmed : kInconclusive;
  const auto is_large = [](const Contrast& each) {
    return each.counts() && std::abs(each.ours->mean) - *each.ours->margin > kSmall;
  };
  if (std::abs(mean) + margin < kSmall)
    status = std::ranges::any_of(contrasts, is_large) ? kPartlyConfirmed : kConfirmed;
  return pooled->result;
}

ClaimStatus CombineClaimStatuses(std::span<const ClaimStatus> parts) {
  const auto any = [&](ClaimStatus status) { return std::ranges::count(parts, status) > 0; };
  if (any(kConfirmed) || any(kPartlyConfirmed))
    return any(kPartlyConfirmed) || any(kInconclusive) || any(kNotConfirmed) ? kPartlyConfirmed
                                                                             : kConfirmed;
  if (any(kNotConfirmed)) return kNotConfirmed;
  return any(kInconclusive) ? kInconclusive : kNotTested;
}

ClaimResult EvaluateEffectClaim(const MixupComparison& comparison, Measure measure, int direction) {
  const MixupEffect effect = ComputeMixupEffect(measure, comparison);
  ClaimStatus status = kInconclusive;
  if (effect.direction() != 0)
    status = effect.direction() == direction ? kConfirmed : kNotConfirmed;
  return {status, absl::StrFormat("Mixup changes it by %s, from %.3f", effect.FormatChange(),
                                  effect.means[0])};
}

ClaimResult EvaluateCostClaim(std::span<const CellResult> cells) {
  std::vector<double> ratios;
  for (const CellResult& cell : cells) {
    const auto plain = std::ranges::find_if(cells, [&](const CellResult& other) {
      return other.id.method == kVanilla && IsTimed(other) &&
             GetModelIdentity(other.id) == GetModelIdentity(cell.id);
    });
    if (cell.id.method == "mixup" && IsTimed(cell) && plain != cells.end())
      ratios.push_back(GetSecondsPerEpoch(cell) / GetSecondsPerEpoch(*plain));
  }
  if (ratios.empty()) return {kNotTested, "no model was run both with and without it"};
  const auto [least, most] = std::ranges::minmax(ratios);
  return {most < 10 ? kConfirmed : kNotConfirmed,
          absl::StrFormat("%.1f to %.1f times vanilla's, in %d pairs of equal models", least, most,
                          ratios.size())};
}

ClaimResult EvaluateConvergenceClaim(const GridDropRates& grid) {
  const double points = 100 * ComputeMaxAbsoluteError(grid);
  return {points < 1 ? kConfirmed : kNotConfirmed,
          absl::StrFormat(
              "the sampled drop rates of a grid's %d arcs are within %.2f points of the exact ones",
              grid.exact.size(), points)};
}

ClaimResult EvaluateNormalizationClaim(std::span<const std::array<RatioChain, 2>> targets) {
  bool held = true;
  std::vector<std::string> facts;
  for (const auto& [with, without] : targets) {
    if (with.target.spreads.front() == kFlatDeviation) continue;
    const double aim = with.target.mean;
    held = held && 2 * std::abs(with.ratio.mean - aim) < std::abs(without.ratio.mean - aim);
    facts.push_back(absl::StrFormat("a target of %.1f gives %.2f with it and %.2f without", aim,
                                    with.ratio.mean, without.ratio.mean));
  }
  return {held ? kConfirmed : kNotConfirmed, absl::StrJoin(facts, "; ")};
}

std::vector<const CellSummary*> FindControls(std::span<const CellSummary> entries,
                                             std::span<const PaperCell> cells) {
  std::vector<const CellSummary*> controls;
  for (const CellSummary& entry : entries) {
    if (entry.comparison && std::ranges::count(cells, &entry, &PaperCell::ours) == 0)
      controls.push_back(&entry);
  }
  return controls;
}

ClaimResult EvaluateMixupCodeClaim(std::span<const CellSummary* const> controls) {
  DifferencesByDataset by_dataset;
  for (const CellSummary* control : controls) {
    const Comparison& comparison = *control->comparison;
    if (IsMixupsCode(control->cell.id) && comparison.difference.margin && !control->undertrained &&
        !comparison.reference_undertrained)
      by_dataset[control->cell.id.dataset].push_back(comparison.difference);
  }
  if (by_dataset.empty()) return {ClaimStatus::kNotTested, "too few of the runs were made"};
  const Interval gain = PoolDifferences(by_dataset);
  ClaimStatus status = gain.high() < 0 ? ClaimStatus::kNotConfirmed : ClaimStatus::kInconclusive;
  if (gain.low() > 0) status = ClaimStatus::kConfirmed;
  return {status, FormatInterval(gain.mean, gain.margin),
          absl::StrCat("On ", absl::StrJoin(std::views::keys(by_dataset), ", "),
                       "; see the controls below the tables")};
}

TextTable MakeControlTable(std::span<const CellSummary* const> controls) {
  TextTable text_table = {
      .heading = "Controls",
      .legend =
          "These are in no table of the papers. Each is set against vanilla on the same network. "
          "Mixup with graphsage is the network of its authors' code, which they call GCN.",
      .header = {"Data", "Model", "Method", "Settings", "Score", "Gain", "n"}};
  for (const CellSummary* control : controls) {
    const CellId& id = control->cell.id;
    text_table.AddRow({id.dataset, id.model, id.method, control->settings, FormatScore(*control),
                       FormatDifference(*control),
                       FormatRunCount(*control) + (control->undertrained ? ", undertrained" : "")});
  }
  return text_table;
}

std::vector<PaperClaim> EvaluateMixupClaims(std::span<const PaperCell> cells,
                                            std::span<const CellSummary* const> controls,
                                            std::span<const CellResult> timed,
                                            const DiagnosticResults& diagnostics) {
  const auto gain = [&](const std::string& table, const std::string& against = kVanilla) {
    return EvaluateGainClaim(ListContrasts({{table}, "mixup", {against}}, cells));
  };
  const auto like_one = [&](const std::string& table, const std::string& alpha) {
    return EvaluateEquivalenceClaim(ListContrasts({.tables = {table},
                                                   .method = "mixup",
                                                   .against = {"mixup"},
                                                   .setting = "alpha=" + alpha,
                                                   .against_setting = "alpha=1"},
                                                  cells));
  };
  // The first comparison has GCN's default weight decay, and the last none.
  const auto less_rise = [](const MixupComparison& comparison) {
    return EvaluateEffectClaim(comparison, GetTestLossIncrease, -1);
  };
  return {
      {"It improves GCN and JKNet on citation graphs, by more than DropEdge does",
       "Table 3",
       {{"Over vanilla", gain("3")}, {"Over DropEdge", gain("3", "dropedge")}}},
      {"It improves the network of the authors' code, which differs from the paper's",
       "Our control; the paper has no figure",
       {{"Over vanilla", EvaluateMixupCodeClaim(controls)}}},
      {"It improves GraphSAGE and GraphSAINT on large inductive graphs",
       "Table 4",
       {{"Over vanilla", gain("4")}}},
      {"It improves GCN and GIN on graph classification", "Table 5", {{"Over vanilla", gain("5")}}},
      {"The gain remains with fewer labels",
       "Tables 6 and 7",
       {{"On nodes", gain("6")}, {"On graphs", gain("7")}}},
      {"Two stages are better than one",
       "Table 8",
       {{"Over one stage", gain("8", "mixup_one_stage")}}},
      {"Results hardly depend on alpha near 1",
       "Tables 9 and 10",
       {{"0.5 against 1 on nodes", like_one("9", "0.5")},
        {"2 against 1 on nodes", like_one("9", "2")},
        {"0.5 against 1 on graphs", like_one("10", "0.5")},
        {"2 against 1 on graphs", like_one("10", "2")}}},
      {"It lessens overfitting, and classes cluster more tightly",
       "Figures 7 and 6",
       {{"Rise of the test loss on Cora", less_rise(diagnostics.cora->front())},
        {"On Citeseer", less_rise(diagnostics.citeseer->front())},
        {"On Cora without weight decay", less_rise(diagnostics.cora->back())},
        {"On Citeseer without", less_rise(diagnostics.citeseer->back())},
        {"Silhouette of Cora's classes",
         EvaluateEffectClaim(diagnostics.cora->front(), GetSilhouette, +1)}}},
      {"It leaves the order of training cost unchanged",
       "In the text",
       {{"Time per epoch", EvaluateCostClaim(timed)}}},
  };
}

std::vector<PaperClaim> EvaluateMhAugClaims(std::span<const PaperCell> cells,
                                            const DiagnosticResults& diagnostics) {
  const auto gain = [&](const ContrastQuery& query) {
    return EvaluateGainClaim(ListContrasts(query, cells));
  };
  std::vector<Contrast> others =
      ListContrasts({{"1"},
                     "mhaug",
                     {"dropedge", "adaedge", "gaug_m", "gaug_o", "ssl", "bvat", "uda", "graphmix"}},
                    cells);
  // Exclude baselines that score far below their published values here.
  std::erase_if(others, [](const Contrast& each) {
    return IsOutlier(*each.base) && *ComputeGapToPublished(*each.base) < 0;
  });
  return {
      {"It improves every backbone on every set, by about 3.2 points on average",
       "Table 1",
       {{"Over vanilla", gain({{"1"}, "mhaug"})}}},
      {"It beats the other augmentations, and its sampler helps even without the regularisers",
       "Table 1, which quotes a third of the others' values",
       {{"Over the others, but for those far below the paper", EvaluateGainClaim(others)},
        {"The sampler alone over vanilla", gain({{"1"}, "mhaug_no_reg"})}}},
      {"The entropy loss and the normalisation each contribute; without normalisation Computers "
       "falls below vanilla",
       "Table S3",
       {{"The entropy loss", gain({{"S3"}, "mhaug", {"mhaug_no_entropy"}})},
        {"The normalisation", gain({{"S3"}, "mhaug", {"mhaug_no_norm"}})},
        {"Vanilla over no normalisation on Computers",
         gain({{"S3"}, kVanilla, {"mhaug_no_norm"}, "computers"})}}},
      {"It helps on large graphs with few labels",
       "Table S4",
       {{"Over vanilla", gain({{"S4"}, "mhaug"})}}},
      {"The chain converges to the target, and needs the normalisation to control the change ratio",
       "Figures 5, 4 and S2",
       {{"Convergence", EvaluateConvergenceClaim(diagnostics.grid)},
        {"Control", EvaluateNormalizationClaim(diagnostics.ratio_chains)}}},
  };
}

TextTable MakeClaimTable(const std::string& paper, std::span<const PaperClaim> claims) {
  TextTable text_table = {.heading = paper, .header = {"Claim", "Verdict", "Evidence"}};
  for (const PaperClaim& claim : claims) {
    std::vector<ClaimStatus> statuses;
    TextTable::TableCell evidence;
    bool partial = false;
    for (const auto& [subject, result] : claim.parts) {
      statuses.push_back(result.status);
      partial |= result.partial || result.status == ClaimStatus::kNotTested;
      const std::string verdict =
          claim.parts.size() > 1 ? absl::StrCat(" (", FormatClaimStatus(result.status), ")") : "";
      evidence.push_back({absl::StrCat(subject, verdict, ": ", result.evidence)});
      evidence.push_back({result.basis, TextTable::Style::kSmall});
    }
    const ClaimStatus overall = CombineClaimStatuses(statuses);
    const char* scope = partial && overall != ClaimStatus::kNotTested ? "where tested" : "";
    text_table.rows.push_back({{{claim.text}, {claim.source, TextTable::Style::kSmall}},
                               {{std::string(FormatClaimStatus(overall)), TextTable::Style::kBold},
                                {scope, TextTable::Style::kSmall}},
                               evidence});
  }
  return text_table;
}

}  // namespace augbench
