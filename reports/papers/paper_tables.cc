#include "reports/papers/paper_tables.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "datasets/split_rule.h"
#include "nlohmann/json.hpp"
#include "reports/tables/cell_summary.h"

namespace augbench {
namespace {

using enum TextTable::Style;

// A method with fewer epochs than the table's `vanilla` is set against a `vanilla` with as few.
std::string FormatGain(const PaperCell& cell, std::span<const PaperCell> table) {
  const PaperCell* vanilla = FindCounterpart(cell, table, kVanilla);
  if (vanilla == nullptr || !vanilla->measured() || !cell.ours->comparison) return "";
  const int64_t epochs = GetMaxEpochs(cell.ours->comparison->reference.model_settings);
  const bool is_the_tables = epochs == GetMaxEpochs(vanilla->ours->cell.id.model_settings);
  const double base = cell.ours->test.mean - cell.ours->comparison->difference.mean;
  return absl::StrCat(
      "gain ", FormatDifference(*cell.ours),
      is_the_tables ? "" : absl::StrFormat(" over %.2f at %d epochs", base, epochs));
}

std::string FormatRuns(const PaperCell& cell) {
  const CellSummary& ours = *cell.ours;
  std::string text = "n = " + FormatRunCount(ours);
  if (!RanOnCpu(ours.cell)) text += ", GPU";
  if (!ours.chosen.empty()) absl::StrAppend(&text, ", ", FormatSelectedSettings(ours));
  if (cell.is_truncated) {
    absl::StrAppend(&text, ", cut to ", GetMaxEpochs(ours.cell.id.model_settings), " of ",
                    GetMaxEpochs(cell.protocol.model_settings), " epochs");
  }
  return ours.undertrained ? text + ", undertrained" : text;
}

TextTable::TableCell DescribeCell(const PaperCell& cell, std::span<const PaperCell> table,
                                  const RunTimeEstimator& estimate) {
  const TextTable::Line published = {"paper " + FormatPublishedScore(&cell.published_score),
                                     kSmall};
  if (!cell.measured()) {
    return {{IsDatasetReproduced(cell.published_score) ? "not run: cost" : "not run: no data"},
            published,
            {absl::StrCat(cell.protocol.repeats.size(), " runs of about ",
                          FormatApproximateDuration(estimate(cell.protocol))),
             kDetail}};
  }
  return {{FormatScore(*cell.ours), IsOutlier(cell) ? kBold : kPlain},
          published,
          {FormatGain(cell, table), kDetail},
          {FormatRuns(cell), kSmall}};
}

// Returns the item's index, adding it if it is new.
template <class T>
size_t FindOrAppend(const T& item, std::vector<T>& items) {
  const size_t position = std::ranges::find(items, item) - items.begin();
  if (position == items.size()) items.push_back(item);
  return position;
}

std::set<int64_t> ListSeeds(const CellResult& cell) {
  std::set<int64_t> seeds;
  for (const auto& [run, score] : cell.scores) seeds.insert(run.second);
  return seeds;
}

std::string FormatRepeatFlags(const CellResult& cell) {
  const std::set<int64_t> seeds = ListSeeds(cell);
  const auto per_seed = static_cast<int32_t>(cell.scores.size() / seeds.size());
  const SplitRule rule = ParseSplitRule(cell.id.split).value();
  const int32_t usual = rule.kind == SplitRule::Kind::kFolds ? rule.train : 1;
  return absl::StrCat("--seeds ", seeds.size(),
                      per_seed == usual ? "" : absl::StrCat(" --splits ", per_seed));
}

double SumTrainSeconds(const PaperCell& cell) {
  const std::vector<double>& seconds = cell.ours->cell.train_seconds;
  return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

std::string FormatCommentedCommand(const PaperCell& cell, const DefaultSettings& defaults) {
  const std::string cost = RanOnCpu(cell.ours->cell)
                               ? "in " + FormatApproximateDuration(SumTrainSeconds(cell))
                               : "on a GPU";
  return absl::StrCat("# ", FormatCellName(cell.published_score), ": ", FormatScore(*cell.ours),
                      " ", cost, "\n", FormatRerunCommand(cell.ours->cell, defaults), "\n");
}

std::string FormatCodeBlock(const std::string& lines) {
  return lines.empty() ? "" : absl::StrCat("\n```sh\n", lines, "```\n");
}

}  // namespace

TextTable MakePaperTable(const std::string& subject, std::span<const PaperCell> table,
                         const RunTimeEstimator& estimate) {
  const PublishedScore& first = table.front().published_score;
  TextTable text_table = {FormatTableName(first), subject, {"Model", "Method"}};
  text_table.key_column_count = text_table.header.size();
  std::vector<std::string> models;
  std::vector<const PaperCell*> by_model;
  for (const PaperCell& cell : table) {
    FindOrAppend(cell.published_score.dataset, text_table.header);
    FindOrAppend(cell.published_score.model, models);
    by_model.push_back(&cell);
  }
  std::ranges::stable_sort(by_model, {}, [&](const PaperCell* cell) {
    return FindOrAppend(cell->published_score.model, models);
  });

  std::vector<std::pair<std::string, std::string>> rows;
  for (const PaperCell* cell : by_model) {
    const size_t row =
        FindOrAppend({cell->published_score.model, FormatMethodName(cell->published_score)}, rows);
    if (row == text_table.rows.size()) text_table.AddRow({rows[row].first, rows[row].second});
    text_table.rows[row].resize(text_table.header.size());
    text_table.rows[row][FindOrAppend(cell->published_score.dataset, text_table.header)] =
        DescribeCell(*cell, table, estimate);
  }
  return text_table;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OutlierCause, datasets, models, methods, finding)

absl::StatusOr<std::vector<OutlierCause>> CausesFromJson(std::string_view text) try {
  return nlohmann::json::parse(text).get<std::vector<OutlierCause>>();
} catch (const nlohmann::json::exception& error) {
  return absl::InvalidArgumentError(error.what());
}

TextTable MakeOutlierTable(std::span<const PaperCell> cells, std::span<const OutlierCause> causes) {
  std::map<size_t, TextTable::TableCell> by_cause;
  for (const PaperCell& cell : cells) {
    if (!IsOutlier(cell)) continue;
    const PublishedScore& published_score = cell.published_score;
    const auto cause = std::ranges::find_if(causes, [&](const OutlierCause& each) {
      return absl::c_contains(each.datasets, published_score.dataset) &&
             absl::c_contains(each.models, published_score.model) &&
             absl::c_contains(each.methods, published_score.method);
    });
    by_cause[cause - causes.begin()].push_back(
        {absl::StrCat("Table ", published_score.table, ", ", FormatCellName(published_score), ": ",
                      FormatSignedPoints(*ComputeGapToPublished(cell)),
                      published_score.quoted ? "†" : ""),
         TextTable::Style::kSmall});
  }
  TextTable text_table = {.heading = "By cause",
                          .header = {"Cells, with our mean minus the paper's", "What we found"}};
  for (const auto& [cause, names] : by_cause)
    text_table.rows.push_back(
        {names, {{cause < causes.size() ? causes[cause].finding : "Not investigated."}}});
  return text_table;
}

absl::Status CheckComplete(const CellResult& cell) {
  const std::set<int64_t> seeds = ListSeeds(cell);
  if (cell.failures.empty() && *seeds.rbegin() + 1 == std::ssize(seeds) &&
      cell.scores.size() % seeds.size() == 0)
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(cell.id.dataset, " ", cell.id.model, " ", cell.id.method, " on ", cell.id.split,
                   " has failed or missing runs; finish its grid first"));
}

std::string FormatRerunCommand(const CellResult& cell, const DefaultSettings& defaults) {
  const CellId& id = cell.id;
  const std::string changed =
      FormatChangedSettings(JoinSettings(id.model_settings, id.method_settings),
                            defaults(id.dataset, id.model, id.method).value());
  return absl::StrCat("augbench run --dataset ", id.dataset, " --model ", id.model, " --method ",
                      id.method, " --split ", id.split, " ", FormatRepeatFlags(cell),
                      RanOnCpu(cell) ? "" : " --device " + id.device,
                      changed.empty() ? "" : " --set ",
                      absl::StrReplaceAll(changed, {{", ", ","}}));
}

std::string FormatRerunExample(std::span<const PaperCell> table, const DefaultSettings& defaults) {
  const auto is_eligible = [](const PaperCell* cell) {
    return cell != nullptr && cell->measured() && RanOnCpu(cell->ours->cell);
  };
  const PaperCell* fastest = nullptr;
  for (const PaperCell& cell : table) {
    if (cell.published_score.method != cell.published_score.paper || !is_eligible(&cell) ||
        !is_eligible(FindCounterpart(cell, table, kVanilla)))
      continue;
    if (fastest == nullptr || SumTrainSeconds(cell) < SumTrainSeconds(*fastest)) fastest = &cell;
  }
  if (fastest == nullptr) return "";
  return FormatCodeBlock(
      FormatCommentedCommand(*FindCounterpart(*fastest, table, kVanilla), defaults) +
      FormatCommentedCommand(*fastest, defaults));
}

std::string FormatRerunListing(std::span<const PaperCell> table, const DefaultSettings& defaults) {
  std::string lines;
  for (const PaperCell& cell : table) {
    if (cell.measured()) lines += FormatCommentedCommand(cell, defaults);
  }
  return FormatCodeBlock(lines);
}

}  // namespace augbench
