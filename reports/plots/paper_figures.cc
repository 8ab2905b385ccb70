#include "reports/plots/paper_figures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmarks/diagnostics/edge_mask_target.h"
#include "benchmarks/diagnostics/results.h"
#include "benchmarks/diagnostics/statistics.h"
#include "benchmarks/store/serialization.h"
#include "gnn/data/graph.h"
#include "reports/plots/plot.h"
#include "reports/plots/point.h"
#include "reports/tables/text_table.h"

namespace augbench {
namespace {

struct CaptionedFigure {
  std::string svg;
  std::string caption;  // Markdown: what was run, and what was measured
};

// Names a target by its mean, and by its deviation at node 0.
std::string FormatTarget(const EdgeMaskTarget& target) {
  return absl::StrFormat("μ = %g, σ = %g", target.mean, target.spreads.front());
}

// Calls `draw` with each edge's number and the half of its edge that stands for it: from the node
// that the edge enters to the middle. The two directions of an edge are dropped separately.
void ForEachHalfEdge(const Csr& graph, std::span<const Point> positions,
                     absl::FunctionRef<void(int64_t edge, Point end, Point middle)> draw) {
  for (int32_t node = 0; node < graph.height(); ++node) {
    for (int64_t edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      const Point end = positions[node];
      const Point start = positions[graph.columns[edge]];
      draw(edge, end, {(start.x + end.x) / 2, (start.y + end.y) / 2});
    }
  }
}

constexpr double kEgoSide = 210;
constexpr double kRingGap = 31;
constexpr Stroke kKept = {"#aaaaaa", 1};
constexpr Stroke kDropped = {"#d55e00", 2.2};
constexpr Stroke kCenter = {"#0072b2"};

// Puts the nodes on rings by distance, each in a sector as wide as the leaves below it.
std::vector<Point> ComputeRadialLayout(const EgoGraph& ego, Point centre) {
  const size_t nodes = ego.parents.size();
  std::vector<double> leaves(nodes);
  for (size_t node = nodes - 1; node > 0; --node) {
    leaves[node] = std::max(leaves[node], 1.0);
    leaves[ego.parents[node]] += leaves[node];
  }
  std::vector<Point> positions = {centre};
  std::vector<double> radii(nodes);
  std::vector<double> free_from(nodes);  // where the node's next child starts, in leaves
  for (size_t node = 1; node < nodes; ++node) {
    const int32_t parent = ego.parents[node];
    radii[node] = radii[parent] + kRingGap;
    free_from[node] = free_from[parent];
    free_from[parent] += leaves[node];
    const double angle = 2 * std::numbers::pi * (free_from[node] + leaves[node] / 2) / leaves[0];
    positions.push_back(
        {centre.x + radii[node] * std::cos(angle), centre.y + radii[node] * std::sin(angle)});
  }
  return positions;
}

void DrawEgo(const EgoGraph& ego, const EdgeMask& kept, std::string_view label, Point corner,
             Svg& svg) {
  const std::vector<Point> positions =
      ComputeRadialLayout(ego, {corner.x + kEgoSide / 2, corner.y + kEgoSide / 2});
  for (const float layer : {1.0F, 0.0F}) {
    ForEachHalfEdge(ego.graph, positions, [&](int64_t edge, Point end, Point middle) {
      if (kept[edge] == layer) svg.DrawLine({end, middle}, layer == 1 ? kKept : kDropped);
    });
  }
  for (const Point& position : positions) svg.DrawDot(position, {}, /*filled=*/true, 1.8);
  svg.DrawDot(positions.front(), kCenter, /*filled=*/true, 4.5);
  svg.DrawText({corner.x + kEgoSide / 2, corner.y + kEgoSide + 2}, label, Anchor::kMiddle);
}

// Figures 3 and S1 of Park et al. (2021): a row per ego graph, intact and then as sampled.
CaptionedFigure DrawEgoFigure(std::span<const EgoSamples> egos) {
  constexpr const char* kTitle = "Ego graphs, and samples that drop equally many arcs";
  const std::vector<LegendItem> legend = {{"centre", kCenter, /*dot=*/true},
                                          {"kept arc", kKept},
                                          {"dropped arc, at the end that it enters", kDropped}};
  const EgoSamples& first = egos.front();
  const double width = kEgoSide * (first.samples.size() + 1) + 2 * kFigureMargin;
  Svg svg;
  Point corner = {kFigureMargin, DrawHeading(kTitle, legend, width, svg) + 24};
  std::string header = "| Centre | Arcs dropped |";
  std::string rule = "| --- | --- |";
  svg.DrawText({corner.x + kEgoSide / 2, corner.y - 6}, "Intact", Anchor::kMiddle, Weight::kBold);
  for (const EgoSamples::Sample& sample : first.samples) {
    corner.x += kEgoSide;
    svg.DrawText({corner.x + kEgoSide / 2, corner.y - 6}, FormatTarget(sample.target),
                 Anchor::kMiddle, Weight::kBold);
    absl::StrAppend(&header, " ", FormatTarget(sample.target), " |");
    rule += " --- |";
  }

  std::string rows;
  for (const EgoSamples& ego : egos) {
    const int64_t edges = ego.ego.graph.entries();
    corner.x = kFigureMargin;
    DrawEgo(ego.ego, EdgeMask(edges, 1), absl::StrCat("node ", ego.ego.centre), corner, svg);
    absl::StrAppendFormat(&rows, "| node %d | %d of %d |", ego.ego.centre, ego.dropped, edges);
    for (const EgoSamples::Sample& sample : ego.samples) {
      corner.x += kEgoSide;
      DrawEgo(ego.ego, sample.kept, absl::StrFormat("change ratio %.2f", sample.ratio), corner,
              svg);
      absl::StrAppendFormat(&rows, " %.2f |", sample.mean_ratio);
    }
    rows += "\n";
    corner.y += kEgoSide + 18;
  }
  return {svg.Finish({width, corner.y + 4}, kTitle),
          absl::StrFormat(
              "The sampler runs on %d-hop ego graphs with the number of dropped arcs held fixed. "
              "The target favours a change ratio of μ at the centre, with deviation σ; a large σ "
              "drops arcs uniformly. Arcs near the centre carry more of its walks, so they weigh "
              "more in the ratio. Each picture is its chain's last state. The table has the "
              "centre's mean change ratio over %d states.\n\n%s\n%s\n%s",
              first.samples.front().target.depth, first.chain_samples, header, rule, rows)};
}

constexpr double kGridSide = 240;  // of a drawn grid
constexpr double kPitch = kGridSide + 80;
constexpr double kScatterSide = 220;

// From white, where `fraction` is 0, to a blue on which dark text still reads.
std::string InterpolateColor(double fraction) {
  const auto channel = [&](double from, double to) {
    return std::lround(std::lerp(from, to, fraction));
  };
  return absl::StrFormat("#%02x%02x%02x", channel(240, 70), channel(245, 160), channel(250, 225));
}

void DrawGrid(const GridDropRates& grid, const std::vector<double>& rates, std::string_view title,
              Point corner, Svg& svg) {
  svg.DrawText({corner.x + kGridSide / 2, corner.y - 30}, title, Anchor::kMiddle, Weight::kBold);
  const double gap = kGridSide / (grid.side - 1);
  std::vector<Point> positions;
  for (int32_t row = 0; row < grid.side; ++row) {
    for (int32_t column = 0; column < grid.side; ++column) {
      positions.push_back({corner.x + gap * column, corner.y + gap * row});
    }
  }
  const auto [least, most] = std::ranges::minmax(grid.exact);
  ForEachHalfEdge(grid.graph, positions, [&](int64_t edge, Point end, Point middle) {
    const auto along = [&](double fraction) {
      return Point{std::lerp(end.x, middle.x, fraction), std::lerp(end.y, middle.y, fraction)};
    };
    const std::string shade =
        InterpolateColor(std::clamp((rates[edge] - least) / (most - least), 0.0, 1.0));
    svg.DrawLine({along(0.32), along(0.99)}, {shade, 34});
    svg.DrawText(along(0.655), absl::StrFormat("%.1f", 100 * rates[edge]), Anchor::kMiddle);
  });
  for (const Point& position : positions)
    svg.DrawDot(position, {"#555555", 1.5}, /*filled=*/false, 12);
}

void DrawScatter(const GridDropRates& grid, Point corner, Svg& svg) {
  svg.DrawText({corner.x + kScatterSide / 2, corner.y - 30}, "Sampled (y) against exact (x)",
               Anchor::kMiddle, Weight::kBold);
  const std::vector<double> span = {100 * std::ranges::min(grid.exact),
                                    100 * std::ranges::max(grid.exact)};
  const Axis x(span, corner.x, corner.x + kScatterSide);
  const Axis y(span, corner.y + kGridSide, corner.y);
  DrawAxes(x, y, svg);
  svg.DrawLine({{x.first_pixel(), y.first_pixel()}, {x.last_pixel(), y.last_pixel()}}, {"#888888"});
  for (size_t edge = 0; edge < grid.exact.size(); ++edge) {
    svg.DrawDot({x.ToPixel(100 * grid.exact[edge]), y.ToPixel(100 * grid.sampled[edge])},
                GetSeriesStroke(1),
                /*filled=*/false);
  }
}

// Figure 5 of Park et al. (2021): sampled and exact drop rates, and one against the other.
CaptionedFigure DrawGridFigure(const GridDropRates& grid) {
  constexpr const char* kTitle =
      "Percent of states that drop each arc, written at the end that it enters";
  constexpr Point kCorner = {36, 80};
  Svg svg;
  svg.DrawText({kFigureMargin, 20}, kTitle, Anchor::kStart, Weight::kBold);
  DrawGrid(grid, grid.sampled, "Sampled", kCorner, svg);
  DrawGrid(grid, grid.exact, "Exact", {kCorner.x + kPitch, kCorner.y}, svg);
  const Point scatter = {kCorner.x + 2 * kPitch, kCorner.y};
  DrawScatter(grid, scatter, svg);

  const auto [least, most] = std::ranges::minmax(grid.exact);
  return {
      svg.Finish({scatter.x + kScatterSide + kFigureMargin, kCorner.y + kGridSide + 32}, kTitle),
      absl::StrFormat(
          "The sampler runs on a %1$d × %1$d grid for %2$d states, rejections included. The "
          "target is normalised, with μ = %3$g, ego graphs of %4$d hops, and σ = %5$s from the "
          "left column to the right. The exact rates sum it over the subsets of the %6$d "
          "arcs, and run from %7$.1f%% to %8$.1f%%. The sampled rates differ from them by at "
          "most %9$.2f points.\n",
          grid.side, grid.chain_samples, grid.target.mean, grid.target.depth,
          absl::StrJoin(std::span(grid.target.spreads).first(grid.side), ", "), grid.exact.size(),
          100 * least, 100 * most, 100 * ComputeMaxAbsoluteError(grid))};
}

std::string FormatRuns(const MixupComparison& comparison) {
  Settings shown;
  for (const char* key : {"alpha", "dropout", "epochs", "hidden", "layers", "lr"}) {
    if (comparison.settings.contains(key)) shown[key] = comparison.settings.at(key);
  }
  return absl::StrFormat("GCN on %s, with %d random %s splits and one seed on each (`%s`).",
                         comparison.dataset, comparison.runs[0].size(), comparison.split,
                         FormatChangedSettings(shown, {}));
}

// A table row that compares the methods, with a verdict only where the interval allows one.
std::string FormatComparisonRow(std::string_view name, const MixupComparison& comparison,
                                Measure measure) {
  constexpr std::array kWords = {"lower", "no clear difference", "higher"};
  const MixupEffect effect = ComputeMixupEffect(measure, comparison);
  return absl::StrFormat("| %s | %.3f | %.3f | %s | %s |\n", name, effect.means[0], effect.means[1],
                         effect.FormatChange(), kWords.at(effect.direction() + 1));
}

std::string FormatWeightDecay(const MixupComparison& comparison) {
  return absl::StrCat("Weight decay ", GetDouble(comparison.settings, "weight_decay"));
}

std::string FormatEffectHeader(const MixupComparison& comparison) {
  return absl::StrCat(
      "\n| ", FormatWeightDecay(comparison),
      ", mean over splits | vanilla | mixup | Paired difference, 95% interval | With Mixup |\n"
      "| --- | --- | --- | --- | --- |\n");
}

void DrawMap(std::span<const PlaneMap> by_class, Point corner, double side, Svg& svg) {
  std::vector<double> xs;
  std::vector<double> ys;
  size_t largest = 0;
  for (const PlaneMap& map : by_class) {
    largest = std::max(largest, map.size());
    for (const auto& [x, y] : map) {
      xs.push_back(x);
      ys.push_back(y);
    }
  }
  const Axis x(xs, corner.x, corner.x + side);
  const Axis y(ys, corner.y + side, corner.y);
  // Interleave the classes, so that none fully occludes another.
  for (size_t i = 0; i < largest; ++i) {
    for (size_t label = 0; label < by_class.size(); ++label) {
      if (i >= by_class[label].size()) continue;
      const auto [across, up] = by_class[label][i];
      svg.DrawScatterPoint({x.ToPixel(across), y.ToPixel(up)}, GetSeriesStroke(label).color);
    }
  }
}

std::vector<Point> ComputeMeanTestLoss(const std::vector<TracedRun>& runs) {
  std::vector<Point> curve;
  for (size_t epoch = 0; epoch < runs.front().test_loss.size(); ++epoch) {
    Point& point = curve.emplace_back(epoch + 1, 0);
    for (const TracedRun& run : runs) point.y += run.test_loss[epoch] / runs.size();
  }
  return curve;
}

CaptionedFigure DrawClusterFigure(const MixupComparison& comparison, const LogitMaps& maps) {
  constexpr double kSide = 360;
  constexpr double kWidth = 2 * kSide + 3 * kFigureMargin;
  const std::string title = absl::StrCat("t-SNE of GCN's last layer on ", comparison.dataset);
  std::vector<LegendItem> legend;
  legend.reserve(maps[0].size());
  for (size_t label = 0; label < maps[0].size(); ++label) {
    legend.push_back({absl::StrCat("class ", label), GetSeriesStroke(label), /*dot=*/true});
  }
  Svg svg;
  const double top = DrawHeading(title, legend, kWidth, svg) + 30;
  for (const int method : {0, 1}) {
    const double left = kFigureMargin + method * (kSide + kFigureMargin);
    svg.DrawText({left + kSide / 2, top - 10},
                 absl::StrFormat("%s, silhouette %.3f", MixupComparison::kMethods[method],
                                 comparison.runs[method].front().silhouette),
                 Anchor::kMiddle, Weight::kBold);
    DrawMap(maps[method], {left, top}, kSide, svg);
  }
  return {svg.Finish({kWidth, top + kSide + kFigureMargin}, title),
          absl::StrCat(FormatRuns(comparison),
                       " The maps show every node's logits on the first split, at the epoch that "
                       "validation chose. The silhouette is measured on the test nodes' logits, "
                       "not on the map; it is higher where classes cluster more tightly.\n",
                       FormatEffectHeader(comparison),
                       FormatComparisonRow("Silhouette", comparison, GetSilhouette))};
}

// A plot and a table per comparison. These differ in weight decay alone.
CaptionedFigure DrawTestLossFigure(std::span<const MixupComparison> comparisons) {
  const auto accuracy = [](const TracedRun& run) { return run.outcome.test; };
  std::string caption = absl::StrCat(
      FormatRuns(comparisons.front()),
      " The loss is the cross-entropy of the test nodes after each epoch; nothing is selected on "
      "it. Overfitting shows as a rise from the lowest loss.\n");
  PlotGrid::Row row;
  for (const MixupComparison& comparison : comparisons) {
    Plot& plot = row.plots.emplace_back(FormatWeightDecay(comparison));
    for (const int method : {0, 1})
      plot.series.push_back(
          {ComputeMeanTestLoss(comparison.runs[method]), GetSeriesStroke(method)});
    absl::StrAppend(
        &caption, FormatEffectHeader(comparison),
        FormatComparisonRow("Lowest test loss", comparison, GetLowestTestLoss),
        FormatComparisonRow("Last test loss", comparison, GetLastTestLoss),
        FormatComparisonRow("Rise from lowest to last", comparison, GetTestLossIncrease),
        FormatComparisonRow("Test accuracy at the chosen epoch", comparison, accuracy));
  }
  return {DrawPlots({.title = absl::StrCat("GCN's test loss on ", comparisons.front().dataset,
                                           ", mean over splits"),
                     .legend = MakeSeriesLegend(MixupComparison::kMethods),
                     .x_label = "Epochs",
                     .rows = {row}}),
          caption};
}

// The outline of the bars, in percent of the states.
std::vector<Point> ComputeHistogramOutline(const RatioChain& chain) {
  const size_t bins = chain.histogram.size();
  std::vector<Point> outline = {{0, 0}};
  for (size_t bin = 0; bin < bins; ++bin) {
    for (const double side : {0, 1})
      outline.push_back({(bin + side) / bins, 100.0 * chain.histogram[bin] / chain.ratio.n});
  }
  outline.push_back({1, 0});
  return outline;
}

// Figures 4 and S2 of Park et al. (2021): per target, histograms with and without normalization.
CaptionedFigure DrawNormalizationFigure(std::span<const std::array<RatioChain, 2>> targets) {
  PlotGrid::Row plots;
  std::string rows;
  for (const std::array<RatioChain, 2>& chains : targets) {
    const EdgeMaskTarget& target = chains[0].target;
    Plot& plot = plots.plots.emplace_back(
        target.spreads.front() == kFlatDeviation ? "Flat target" : FormatTarget(target));
    absl::StrAppendFormat(&rows, "| %s |", plot.title);
    for (const RatioChain& chain : chains) {
      plot.series.push_back({ComputeHistogramOutline(chain), GetSeriesStroke(plot.series.size())});
      absl::StrAppendFormat(&rows, " %.2f ± %.2f |", chain.ratio.mean, chain.ratio.deviation);
    }
    rows += "\n";
  }
  const RatioChain& first = targets.front().front();
  return {DrawPlots({.title = "Percent of the chain's states by edge change ratio",
                     .legend = MakeSeriesLegend(std::array{"with normalisation", "without"}),
                     .x_label = "Edge change ratio, mean over nodes",
                     .rows = {plots}}),
          absl::StrFormat(
              "The sampler runs on the complete graph of %d nodes, with ego graphs of %d hops and "
              "%d states per chain. The target favours a change ratio of μ, with deviation σ at "
              "each node. Normalisation divides it by the number of subsets of that size, most of "
              "which drop about half of the arcs. The table has each chain's mean change ratio "
              "and its deviation.\n\n| Target | With normalisation | Without |\n| --- | --- | --- "
              "|\n%s",
              first.target.spreads.size(), first.target.depth, first.ratio.n, rows)};
}

}  // namespace

PaperFigures DrawPaperFigures(const DiagnosticResults& diagnostics) {
  PaperFigures chapter;
  Page& page = chapter.page;
  page.markdown =
      "\n## The papers' figures\n\nThese come from diagnostic runs on the CPU, which count in no "
      "table above.\n";
  const auto add = [&](const char* heading, const char* kind, const absl::Status& input,
                       auto draw) {
    absl::StrAppend(&page.markdown, "\n### ", heading, "\n");
    if (!input.ok()) {
      chapter.skipped.push_back(absl::StrCat(heading, ": ", input.message()));
      absl::StrAppend(&page.markdown, "\nSkipped: ", EscapeMarkdown(input.message()), "\n");
      return;
    }
    CaptionedFigure figure = draw();
    page.AddFigure(kind, std::move(figure.svg));
    absl::StrAppend(&page.markdown, "\n", figure.caption);
  };
  add("Mixup, Figure 6 (clusters on Cora)", "clusters", diagnostics.cora_maps.status(),
      [&] { return DrawClusterFigure(diagnostics.cora->front(), *diagnostics.cora_maps); });
  add("Mixup, Figure 7 (test loss on Cora)", "test-loss", diagnostics.cora.status(),
      [&] { return DrawTestLossFigure(*diagnostics.cora); });
  add("Mixup, Figure 7 (test loss on Citeseer)", "test-loss", diagnostics.citeseer.status(),
      [&] { return DrawTestLossFigure(*diagnostics.citeseer); });
  add("MH-Aug, Figures 3 and S1 (ego graphs of Cora)", "ego-graphs", diagnostics.cora_egos.status(),
      [&] { return DrawEgoFigure(*diagnostics.cora_egos); });
  add("MH-Aug, Figures 4 and S2 (normalisation)", "normalisation", absl::OkStatus(),
      [&] { return DrawNormalizationFigure(diagnostics.ratio_chains); });
  add("MH-Aug, Figure 5 (convergence to the target)", "convergence", absl::OkStatus(),
      [&] { return DrawGridFigure(diagnostics.grid); });
  return chapter;
}

}  // namespace augbench
