#include "reports/papers/paper_cell.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/stats/cell_results.h"

namespace augbench {
namespace {

auto GetMatchPriority(const CellSummary& entry) {
  const size_t runs = entry.cell.scores.size();
  return std::tuple(runs >= kMinReferenceRunCount, GetMaxEpochs(entry.cell.id.model_settings), runs,
                    RanOnCpu(entry.cell));
}

// MH-Aug's authors fix its number of proposals, so a chain that stalls within them is a result.
bool NeedsMoreEpochs(const PaperCell& cell) {
  return cell.ours->undertrained &&
         (cell.is_truncated || !cell.published_score.method.starts_with("mhaug"));
}

Contrast MakeContrast(const PaperCell& cell, const PaperCell& base) {
  Contrast contrast = {&cell, &base};
  if (cell.published_score.mean && base.published_score.mean)
    contrast.published = *cell.published_score.mean - *base.published_score.mean;
  if (!cell.measured() || !base.measured()) return contrast;
  const auto cut_to = [](const PaperCell& each) {
    return each.is_truncated ? GetMaxEpochs(each.ours->cell.id.model_settings) : 0;
  };
  if (cut_to(cell) != cut_to(base)) return contrast;
  contrast.ours =
      ComputePairedDifference(cell.ours->cell.scores, base.ours->cell.scores, cell.ours->design);
  contrast.undertrained = NeedsMoreEpochs(cell) || NeedsMoreEpochs(base);
  return contrast;
}

}  // namespace

std::vector<PaperCell> MatchCells(std::span<const PublishedCell> tables,
                                  std::span<const CellSummary> entries) {
  std::vector<PaperCell> cells;
  for (const PublishedCell& table : tables) {
    PaperCell& cell = cells.emplace_back(*table.published_score, table.cell);
    for (const CellSummary& entry : entries) {
      if (entry.cell.scores.empty() || !entry.cell.id.source.empty()) continue;
      const ProtocolMatch match = MatchProtocol(table, entry.cell.id);
      if (match == ProtocolMatch::kNone ||
          (cell.measured() && GetMatchPriority(entry) <= GetMatchPriority(*cell.ours)))
        continue;
      cell.ours = &entry;
      cell.is_truncated = match == ProtocolMatch::kTruncated;
    }
  }
  return cells;
}

const PaperCell* FindCounterpart(const PaperCell& cell, std::span<const PaperCell> cells,
                                 const std::string& method, const std::string& setting) {
  const PublishedScore& own = cell.published_score;
  const auto found = std::ranges::find_if(cells, [&](const PaperCell& other) {
    const PublishedScore& published_score = other.published_score;
    const bool same_setting =
        setting.empty() ? published_score.setting.empty() || published_score.setting == own.setting
                        : published_score.setting == setting;
    return &other != &cell && published_score.table == own.table &&
           published_score.dataset == own.dataset && published_score.model == own.model &&
           published_score.method == method && same_setting;
  });
  return found == cells.end() ? nullptr : &*found;
}

bool RanOnCpu(const CellResult& cell) { return cell.id.device != "cuda"; }

bool IsDatasetReproduced(const PublishedScore& published_score) {
  constexpr std::array kUnavailable = {"flickr", "yelp", "amazon", "ogbn_arxiv", "cora_full"};
  return std::ranges::count(kUnavailable, published_score.dataset) == 0;
}

std::optional<double> ComputeGapToPublished(const PaperCell& cell) {
  if (!cell.measured() || !cell.published_score.mean) return std::nullopt;
  return cell.ours->test.mean - *cell.published_score.mean;
}

bool IsOutlier(const PaperCell& cell) {
  const std::optional<double> gap = ComputeGapToPublished(cell);
  if (!gap) return false;
  const double points = cell.ours->design.test_ratio > 0 ? 3 : 1.5;
  return std::abs(*gap) > std::max(points, 2 * cell.published_score.deviation);
}

std::string FormatTableName(const PublishedScore& published_score) {
  return absl::StrCat(published_score.paper == "mixup" ? "Mixup" : "MH-Aug", ", Table ",
                      published_score.table);
}

std::string FormatMethodName(const PublishedScore& published_score) {
  return absl::StrCat(published_score.method, published_score.setting.empty() ? "" : ", ",
                      published_score.setting);
}

std::string FormatCellName(const PublishedScore& published_score) {
  return absl::StrCat(published_score.dataset, ", ", published_score.model, ", ",
                      FormatMethodName(published_score));
}

std::vector<Contrast> ListContrasts(const ContrastQuery& query, std::span<const PaperCell> cells) {
  const auto allows = [](const std::string& requested, const std::string& value) {
    return requested.empty() || requested == value;
  };
  std::vector<Contrast> contrasts;
  for (const PaperCell& cell : cells) {
    const PublishedScore& published_score = cell.published_score;
    if (!absl::c_contains(query.tables, published_score.table) ||
        published_score.method != query.method || !allows(query.dataset, published_score.dataset) ||
        !allows(query.setting, published_score.setting)) {
      continue;
    }
    for (const std::string& method : query.against) {
      const PaperCell* base = FindCounterpart(cell, cells, method, query.against_setting);
      if (base == nullptr) continue;
      const Contrast contrast = MakeContrast(cell, *base);
      if (contrast.published) contrasts.push_back(contrast);
    }
  }
  return contrasts;
}

}  // namespace augbench
