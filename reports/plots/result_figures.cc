#include "reports/plots/result_figures.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmarks/stats/cell_results.h"
#include "benchmarks/text/formatting.h"
#include "gnn/base/status.h"
#include "reports/plots/plot.h"
#include "reports/tables/chain_trace.h"

namespace augbench {
namespace {

// Returns the index of the item with this label, after appending one with `stroke` if there is
// none.
size_t FindOrAddLegendItem(const std::string& label, const Stroke& stroke,
                           std::vector<LegendItem>& legend) {
  const size_t index = std::ranges::find(legend, label, &LegendItem::label) - legend.begin();
  if (index == legend.size()) legend.push_back({label, stroke});
  return index;
}

// Lines have their method's color, and the legend tells the quantities by their dashes.
Plot PlotChain(const RunRecord& run, const std::string& dataset, const MethodPalette& palette,
               std::vector<LegendItem>& legend) {
  Plot plot = {.title = absl::StrCat(dataset, ", seed ", run.seed), .y_span = {0, 1}};
  const auto add_series = [&](const std::string& label, const std::vector<Point>& points) {
    if (points.empty()) return;
    Stroke stroke = palette.GetStroke(run.method);
    const Stroke sample = {"#888888", stroke.width, GetDashPattern(legend.size())};
    stroke.dashes = GetDashPattern(FindOrAddLegendItem(label, sample, legend));
    plot.series.push_back({points, stroke});
  };
  const ChainTrace trace = ComputeChainTrace(run.outcome);
  add_series("share of epochs with an update so far", trace.update_fraction);
  for (const auto& [name, points] : trace.method_curves) add_series(name, points);
  return plot;
}

// Returns the stroke of each row's label. Labels of one method differ in their dashes.
std::map<std::string, Stroke> AssignStrokes(const ResultTable& table,
                                            const MethodPalette& palette) {
  std::map<std::string, Stroke> strokes;
  std::map<std::string, size_t> variant_counts;
  for (const auto& [dataset, row, entry] : ListSummaries(table)) {
    const std::string& method = entry.cell.id.method;
    if (!strokes.contains(row.method))
      strokes[row.method] = palette.GetStroke(method, variant_counts[method]++);
  }
  return strokes;
}

constexpr double kTop = 62;
constexpr double kRowHeight = 20;
constexpr double kGap = 36;
constexpr double kMinFigureWidth = 620;
constexpr double kMinPanelWidth = 140;

struct PositionedRow {
  const ResultTable::Row* row;
  std::string label;
  double y;
};

// Excludes comparisons with `mlp`, whose magnitude would dominate the axis.
bool HasDifference(const CellSummary* entry) {
  return entry != nullptr && entry->comparison && !entry->against.empty();
}

std::vector<PositionedRow> LayOutRows(const ResultTable& table) {
  std::vector<PositionedRow> positioned;
  double y = kTop - kRowHeight / 2;
  for (const ResultTable::Row& row : table.rows) {
    if (std::ranges::none_of(row.entries, HasDifference)) continue;
    const bool new_model = !positioned.empty() && positioned.back().row->model != row.model;
    y += new_model ? 1.5 * kRowHeight : kRowHeight;
    positioned.push_back({&row, SanitizeLine(absl::StrCat(row.model, " + ", row.method), 56), y});
  }
  return positioned;
}

void DrawMark(const CellSummary& entry, const MethodPalette& palette, const Axis& axis, double y,
              Svg& svg) {
  const Difference& difference = entry.comparison->difference;
  Stroke stroke = palette.GetStroke(entry.cell.id.method);
  stroke.dashes = GetVerdict(entry) == Verdict::kNone ? "2 2" : "none";
  const double margin = difference.margin.value_or(0);
  svg.DrawLine(
      {{axis.ToPixel(difference.mean - margin), y}, {axis.ToPixel(difference.mean + margin), y}},
      stroke);
  svg.DrawDot({axis.ToPixel(difference.mean), y}, stroke, /*filled=*/IsSignificant(entry));
}

void DrawDifferencePanel(const std::vector<PositionedRow>& rows, size_t column, double left,
                         double right, const MethodPalette& palette, Svg& svg) {
  std::vector<double> ends = {0};
  for (const PositionedRow& positioned : rows) {
    const CellSummary* entry = positioned.row->entries[column];
    if (!HasDifference(entry)) continue;
    const Difference& difference = entry->comparison->difference;
    const double margin = difference.margin.value_or(0);
    ends.insert(ends.end(), {difference.mean - margin, difference.mean + margin});
  }
  const Axis axis(ends, left, right);
  DrawDifferenceAxis(axis, kTop, rows.back().y + kRowHeight / 2, svg);
  for (const PositionedRow& positioned : rows) {
    const CellSummary* entry = positioned.row->entries[column];
    if (HasDifference(entry)) DrawMark(*entry, palette, axis, positioned.y, svg);
  }
}

}  // namespace

absl::StatusOr<std::string> DrawChainFigure(const Store& store, const ResultTable& table,
                                            const MethodPalette& palette) {
  PlotGrid grid = {.title = "Weight updates and the method's state, in one run of each cell",
                   .x_label = "Epochs, including those without an update"};
  for (const ResultTable::Row& row : table.rows) {
    PlotGrid::Row plots = {.heading = absl::StrCat(row.model, ", ", row.method)};
    for (size_t column = 0; column < row.entries.size(); ++column) {
      const CellSummary* entry = row.entries[column];
      if (entry == nullptr || !entry->has_chain) continue;
      plots.plots.resize(row.entries.size());
      const std::string& key = entry->cell.sample_keys.begin()->second;
      RETURN_IF_ERROR(store.ForEachRun({&key, 1}, Curves::kRead, [&](const RunRecord& run) {
        plots.plots[column] = PlotChain(run, table.datasets[column], palette, grid.legend);
        return absl::OkStatus();
      }));
    }
    if (!plots.plots.empty()) grid.rows.push_back(std::move(plots));
  }
  return DrawPlots(grid);
}

std::string DrawCurveFigure(const ResultTable& table, std::vector<Point> CellSummary::* curve,
                            std::string_view quantity, const MethodPalette& palette) {
  const std::map<std::string, Stroke> strokes = AssignStrokes(table, palette);
  std::vector<LegendItem> legend;
  std::map<std::string, std::vector<Plot>> plots;  // by model and column
  for (const ResultTable::Row& row : table.rows) {
    for (size_t column = 0; column < row.entries.size(); ++column) {
      const CellSummary* entry = row.entries[column];
      if (entry == nullptr || (entry->*curve).empty()) continue;
      plots[row.model].resize(table.datasets.size());
      Plot& plot = plots[row.model][column];
      plot.title = absl::StrCat(row.model, ", ", table.datasets[column]);
      plot.series.push_back({entry->*curve, strokes.at(row.method)});
      FindOrAddLegendItem(row.method, strokes.at(row.method), legend);
    }
  }
  PlotGrid grid = {.title = absl::StrCat(quantity, ", mean over runs"),
                   .legend = legend,
                   .x_label = "Epochs that updated the weights (logarithmic)",
                   .logarithmic_x = true};
  for (auto& [model, row] : plots) grid.rows.push_back({.plots = std::move(row)});
  return DrawPlots(grid);
}

std::string DrawDifferenceFigure(const ResultTable& table, const MethodPalette& palette) {
  const std::vector<PositionedRow> rows = LayOutRows(table);
  if (rows.empty()) return "";
  Svg svg;
  const std::string title =
      absl::StrCat("Test ", table.metric, " minus that of ", table.against, ", in points");
  svg.DrawText({kFigureMargin, 20}, title, Anchor::kStart, Weight::kBold);
  double left = 0;
  for (const PositionedRow& positioned : rows) {
    svg.DrawText({kFigureMargin, positioned.y}, positioned.label, Anchor::kStart);
    left = std::max(left, 2 * kFigureMargin + Svg::EstimateTextWidth(positioned.label));
  }
  const double panel = std::max(
      kMinPanelWidth, (kMinFigureWidth - left) / static_cast<double>(table.datasets.size()) - kGap);
  for (size_t column = 0; column < table.datasets.size(); ++column) {
    svg.DrawText({left + panel / 2, kTop - 14}, SanitizeLine(table.datasets[column], 22),
                 Anchor::kMiddle, Weight::kBold);
    DrawDifferencePanel(rows, column, left, left + panel, palette, svg);
    left += panel + kGap;
  }
  const double footer_y = rows.back().y + 48;
  svg.DrawText({kFigureMargin, footer_y},
               "Bars are 95% intervals. A filled dot helps or hurts; a dotted bar has no verdict.",
               Anchor::kStart);
  return svg.Finish({left - kGap + 1.5 * kFigureMargin, footer_y + 20}, title);
}

}  // namespace augbench
