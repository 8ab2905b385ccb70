#include "reports/tables/rank_tables.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmarks/stats/significance.h"
#include "benchmarks/text/formatting.h"

namespace augbench {
namespace {

using Row = ResultTable::Row;
using Rows = std::vector<const Row*>;
using Columns = std::vector<size_t>;
using EntryPredicate = bool (*)(const CellSummary*);

bool HasScore(const CellSummary* entry) { return entry != nullptr && entry->test.n > 0; }
bool HasGain(const CellSummary* entry) { return entry != nullptr && entry->gain.has_value(); }
bool HasMethodGain(const CellSummary* entry) {
  return HasGain(entry) && entry->cell.id.method != kVanilla;
}

double GetMeanScore(const CellSummary& entry) { return entry.test.mean; }
double ComputeMeanGain(const CellSummary& entry) {
  return ComputeSummary(entry.gain->scores, entry.design).mean;
}

// Returns the columns in which at least `min_count` rows are eligible. Data that has several names
// counts once, under that with the most such rows.
Columns SelectColumns(const Rows& rows, EntryPredicate is_eligible, size_t min_count) {
  std::map<std::string, std::pair<size_t, size_t>>
      best_column_by_hash;  // row count and column, by hash
  for (size_t column = 0; column < rows.front()->entries.size(); ++column) {
    Rows eligible = rows;
    std::erase_if(eligible, [&](const Row* row) { return !is_eligible(row->entries[column]); });
    if (eligible.size() < min_count) continue;
    auto& best = best_column_by_hash[eligible.front()->entries[column]->cell.id.data_hash];
    best = std::max(best, std::pair(eligible.size(), column));
  }
  Columns columns;
  columns.reserve(best_column_by_hash.size());
  for (const auto& [hash, best] : best_column_by_hash) columns.push_back(best.second);
  return columns;
}

// Returns the rows that are eligible in all of `columns`.
Rows SelectRows(Rows rows, const Columns& columns, EntryPredicate is_eligible) {
  std::erase_if(rows, [&](const Row* row) {
    return !std::ranges::all_of(columns,
                                [&](size_t column) { return is_eligible(row->entries[column]); });
  });
  // Searches that chose alike take neighboring rows, and one rank.
  const auto are_equivalent = [&](const Row* a, const Row* b) {
    return a->method == b->method && std::ranges::all_of(columns, [&](size_t column) {
             return a->entries[column]->cell.scores == b->entries[column]->cell.scores;
           });
  };
  rows.erase(std::unique(rows.begin(), rows.end(), are_equivalent), rows.end());
  return rows;
}

struct RankedRow {
  const Row* row;
  std::string rank;  // "1.50 of 3"
  double mean_value;
};

// Returns the rows from best to worst.
std::vector<RankedRow> RankRows(const Rows& rows, const Columns& columns,
                                double (*get_value)(const CellSummary&)) {
  if (rows.size() < 2) return {};
  std::vector<std::vector<double>> values(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    for (const size_t column : columns) values[i].push_back(get_value(*rows[i]->entries[column]));
  }
  std::multimap<double, size_t> indices;
  for (const double rank : ComputeMeanRanks(values)) indices.emplace(rank, indices.size());
  std::vector<RankedRow> ranked;
  ranked.reserve(rows.size());
  for (const auto& [rank, index] : indices) {
    ranked.push_back({rows[index], absl::StrFormat("%.2f of %d", rank, rows.size()),
                      ComputeSummary(values[index]).mean});
  }
  return ranked;
}

void AddGainRanks(const ResultTable& table, const Rows& model_rows, const Columns& columns,
                  TextTable& text_table) {
  // Every `vanilla` has the gain 0, so one row stands for all of them.
  const auto is_vanilla = [&](const Row* row) { return !HasMethodGain(row->entries[columns[0]]); };
  Rows rows = SelectRows(model_rows, columns, HasGain);
  const auto first_vanilla = std::ranges::find_if(rows, is_vanilla);
  if (first_vanilla != rows.end())
    rows.erase(std::remove_if(first_vanilla + 1, rows.end(), is_vanilla), rows.end());
  const std::string datasets =
      columns.size() == 1 ? table.datasets[columns[0]] : absl::StrCat(columns.size());
  for (const auto& [row, rank, mean_gain] : RankRows(rows, columns, ComputeMeanGain)) {
    text_table.AddRow({row->model, is_vanilla(row) ? kVanilla : row->method, rank,
                       FormatSignedPoints(mean_gain), datasets});
  }
}

}  // namespace

TextTable MakeRankTable(const ResultTable& table) {
  TextTable text_table = {
      "Mean ranks",
      "Each model's methods by mean test score on each data set, with 1 the best. A "
      "method that lacks one of the data sets is left out.",
      {"Model", "Method", "Mean rank", "Data sets"}};
  // Scores include the difference between frameworks, so each source is ranked separately.
  std::map<std::pair<std::string, std::string>, Rows> groups;
  for (const Row& row : table.rows) groups[{row.model, row.source}].push_back(&row);
  for (const auto& [model_and_source, rows] : groups) {
    const auto has_gain_rank = [](const Row* row) {
      return !row->source.empty() && std::ranges::any_of(row->entries, HasMethodGain);
    };
    const Columns columns = SelectColumns(rows, HasScore, /*min_count=*/2);
    if (columns.size() < 2 || std::ranges::any_of(rows, has_gain_rank)) continue;
    for (const RankedRow& ranked :
         RankRows(SelectRows(rows, columns, HasScore), columns, GetMeanScore)) {
      text_table.AddRow(
          {ranked.row->model, ranked.row->method, ranked.rank, absl::StrCat(columns.size())});
    }
  }
  return text_table;
}

TextTable MakeGainRankTable(const ResultTable& table) {
  TextTable text_table = {
      "Mean ranks by gain",
      "Each model's methods by mean gain in points over the vanilla of their own framework, on the "
      "data sets of an imported method, with 1 the best. A method that lacks one of them is left "
      "out.",
      {"Model", "Method", "Mean rank", "Mean gain", "Data sets"}};
  std::map<std::string, Rows> by_model;
  for (const Row& row : table.rows) by_model[row.model].push_back(&row);
  for (const auto& [model, rows] : by_model) {
    std::set<Columns> column_sets;
    for (const Row* row : rows) {
      if (!row->source.empty())
        column_sets.insert(SelectColumns({row}, HasMethodGain, /*min_count=*/1));
    }
    column_sets.erase(Columns());
    for (const Columns& columns : column_sets) AddGainRanks(table, rows, columns, text_table);
  }
  return text_table;
}

}  // namespace augbench
