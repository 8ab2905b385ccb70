#include "benchmarks/published/published.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/base/no_destructor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "benchmarks/grid/grid_loader.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

constexpr std::string_view kCsv =
#include "benchmarks/published/published.inc"
    ;

std::optional<double> ParseOptionalDouble(std::string_view field) {
  double value = 0;
  return absl::SimpleAtod(field, &value) ? std::optional(value) : std::nullopt;
}

// The file is built in, and has no quoted fields.
std::vector<PublishedScore> ParsePublishedScores() {
  std::vector<PublishedScore> scores;
  const std::string_view rows = kCsv.substr(kCsv.find('\n'));
  for (const std::string_view row : absl::StrSplit(rows, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(row, ',');
    scores.push_back({.paper = fields.at(0),
                      .table = fields.at(1),
                      .dataset = fields.at(2),
                      .model = fields.at(3),
                      .method = fields.at(4),
                      .setting = fields.at(5),
                      .metric = fields.at(6),
                      .mean = ParseOptionalDouble(fields.at(7)),
                      .deviation = ParseOptionalDouble(fields.at(8)).value_or(0),
                      .quoted = fields.at(9) == "quoted from another paper"});
  }
  return scores;
}

std::string GetGridName(const PublishedScore& published_score) {
  return absl::StrCat(published_score.paper,
                      absl::ascii_isdigit(published_score.table.front()) ? "_table" : "_table_",
                      absl::AsciiStrToLower(published_score.table));
}

// A published score's setting is empty, a percentage of labeled examples as in "r=30", a number of
// them per class as in "K=10", or an option's value.
bool HasSetting(const ExperimentConfig& cell, const std::string& setting) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(setting, '=');
  double value = 0;
  if (!absl::SimpleAtod(parts.second, &value)) return setting.empty();
  if (parts.first == "r") return cell.split.train == value * SplitRule::kWhole / 100;
  if (parts.first == "K") return cell.split.train == value;
  return cell.method_settings.contains(parts.first) &&
         GetDouble(cell.method_settings, parts.first) == value;
}

bool MatchesPublishedScore(const ExperimentConfig& cell, const PublishedScore& published_score) {
  return cell.dataset == published_score.dataset &&
         cell.model->description.name == published_score.model &&
         cell.method->description.name == published_score.method &&
         HasSetting(cell, published_score.setting);
}

// Returns whether each value that the runs had or could have had for a searched key is allowed.
bool IsSearchSubset(const CellId& id, const ExperimentConfig& cell) {
  Candidates tried = id.search.candidates;
  const Settings settings = JoinSettings(cell.model_settings, cell.method_settings);
  for (const auto& [key, values] : cell.candidates) tried.try_emplace(key, 1, settings.at(key));
  return std::ranges::all_of(tried, [&](const auto& list) {
    return cell.candidates.contains(list.first) &&
           std::ranges::all_of(list.second, [&](const SettingValue& value) {
             return absl::c_contains(cell.candidates.at(list.first), value);
           });
  });
}

ProtocolMatch MatchEpochs(const CellId& id, ExperimentConfig cell) {
  const int64_t published = GetMaxEpochs(cell.model_settings);
  const int64_t epochs = GetMaxEpochs(id.model_settings);
  if (epochs > published) return ProtocolMatch::kNone;
  if (!ResolveCell({}, cell).ok()) return ProtocolMatch::kNone;  // resets the cell to its defaults
  const int64_t by_default = GetMaxEpochs(cell.model_settings);
  return epochs < std::min(published, by_default) ? ProtocolMatch::kTruncated
                                                  : ProtocolMatch::kFull;
}

// With one label per node, as on Flickr, micro-F1 is accuracy.
bool HasMetric(const CellId& id, const PublishedScore& published_score) {
  return id.metric == GetMetricName(Metric::kAccuracy) ||
         (published_score.metric == "f1_micro" && id.metric == GetMetricName(Metric::kMicroF1));
}

}  // namespace

std::span<const PublishedScore> GetPublishedScores() {
  static const absl::NoDestructor<std::vector<PublishedScore>> kScores(ParsePublishedScores());
  return *kScores;
}

ProtocolMatch MatchProtocol(const PublishedCell& published, const CellId& id) {
  const PublishedScore& published_score = *published.published_score;
  const ExperimentConfig& cell = published.cell;
  const auto fixed = [&](const auto& owner) {
    Settings settings = RemoveSearchedKeys(
        JoinSettings(owner.model_settings, owner.method_settings), id.search.candidates);
    settings.erase("epochs");
    return settings;
  };
  const bool is_same_cell =
      id.dataset == published_score.dataset && id.model == published_score.model &&
      id.method == published_score.method && HasMetric(id, published_score) &&
      id.split == cell.split.ToString() && fixed(id) == fixed(cell) && IsSearchSubset(id, cell);
  return is_same_cell ? MatchEpochs(id, cell) : ProtocolMatch::kNone;
}

absl::StatusOr<std::vector<PublishedCell>> ListPublishedCells(const Registry& registry) {
  std::map<std::string, std::vector<const PublishedScore*>> by_grid;
  for (const PublishedScore& published_score : GetPublishedScores())
    by_grid[GetGridName(published_score)].push_back(&published_score);
  std::vector<PublishedCell> tables;
  for (const std::string& name : ListBuiltInGrids()) {
    if (!by_grid.contains(name)) continue;
    ASSIGN_OR_RETURN(const Grid grid, LoadGrid(name, registry));
    ASSIGN_OR_RETURN(const std::vector<ExperimentConfig> cells, ExpandGrid(grid, Preset::kPaper));
    for (const PublishedScore* published_score : by_grid[name]) {
      const auto cell = std::ranges::find_if(cells, [&](const ExperimentConfig& each) {
        return MatchesPublishedScore(each, *published_score);
      });
      if (cell != cells.end()) tables.push_back({published_score, *cell});
    }
  }
  return tables;
}

const PublishedScore* FindPublishedScore(const CellId& id, std::span<const PublishedCell> tables) {
  const auto found = std::ranges::find_if(tables, [&](const PublishedCell& each) {
    return MatchProtocol(each, id) == ProtocolMatch::kFull;
  });
  return found == tables.end() ? nullptr : found->published_score;
}

}  // namespace augbench
