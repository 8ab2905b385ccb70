#include "reports/plots/plot.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "benchmarks/text/formatting.h"

namespace augbench {
namespace {

std::string EscapeXml(std::string_view text) {
  return absl::StrReplaceAll(SanitizeLine(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

// The least of 1, 2 and 5 times a power of ten that is at least `step`.
double RoundStep(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= step) return factor * power;
  }
  return 10 * power;
}

constexpr double kMinFigureWidth = 620;
constexpr double kMinPanelWidth = 190;
constexpr double kLineHeight = 18;
// Margins around a panel's plot, for its title and tick labels.
constexpr double kTopMargin = 30;
constexpr double kBottomMargin = 22;
constexpr double kLeftMargin = 46;

void DrawPanel(const Plot& plot, bool logarithmic_x, Point corner, Point size, Svg& svg) {
  const double left = corner.x + kLeftMargin;
  const double right = corner.x + size.x;
  const double top = corner.y + kTopMargin;
  std::vector<double> xs;
  std::vector<double> ys = plot.y_span;
  for (const Series& line : plot.series) {
    for (const Point& point : line.points) {
      xs.push_back(point.x);
      ys.push_back(point.y);
    }
  }
  const Axis x =
      logarithmic_x ? Axis::Logarithmic(std::ranges::max(xs), left, right) : Axis(xs, left, right);
  const Axis y(ys, corner.y + size.y - kBottomMargin, top);
  svg.DrawText({(left + right) / 2, top - 12},
               SanitizeLine(plot.title, static_cast<size_t>(size.x / 8)), Anchor::kMiddle,
               Weight::kBold);
  DrawAxes(x, y, svg);
  for (const Series& line : plot.series) {
    std::vector<Point> pixels;
    pixels.reserve(line.points.size());
    for (const Point& point : line.points)
      pixels.push_back({x.ToPixel(point.x), y.ToPixel(point.y)});
    if (pixels.size() == 1) svg.DrawDot(pixels.front(), line.stroke, /*filled=*/true);
    svg.DrawLine(pixels, line.stroke);
  }
}

}  // namespace

Stroke GetSeriesStroke(size_t series) {
  // Their yellow is too faint on white. Seven colors and four dashes give 28 strokes.
  constexpr std::array<const char*, kSeriesColorCount> kColors = {
      "#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  return {kColors[series % kColors.size()], 1.6, GetDashPattern(series)};
}

std::string_view GetDashPattern(size_t index) {
  constexpr std::array kDashes = {"none", "6 2", "2 2", "8 2 2 2"};
  return kDashes[index % kDashes.size()];
}

std::vector<LegendItem> MakeSeriesLegend(std::span<const char* const> labels) {
  std::vector<LegendItem> legend;
  legend.reserve(labels.size());
  for (const char* label : labels) legend.push_back({label, GetSeriesStroke(legend.size())});
  return legend;
}

double Svg::EstimateTextWidth(std::string_view text) {
  return 7.2 * static_cast<double>(CountCodePoints(text));
}

void Svg::DrawLine(const std::vector<Point>& points, const Stroke& stroke) {
  body_ += "<polyline points='";
  for (const Point& point : points) absl::StrAppendFormat(&body_, "%.1f,%.1f ", point.x, point.y);
  absl::StrAppendFormat(&body_,
                        "' fill='none' stroke='%s' stroke-width='%g' stroke-dasharray='%s'/>\n",
                        stroke.color, stroke.width, stroke.dashes);
}

void Svg::DrawDot(Point center, const Stroke& stroke, bool filled, double radius) {
  absl::StrAppendFormat(
      &body_, "<circle cx='%.1f' cy='%.1f' r='%g' fill='%s' stroke='%s' stroke-width='%g'/>\n",
      center.x, center.y, radius, filled ? stroke.color : "#ffffff", stroke.color, stroke.width);
}

void Svg::DrawScatterPoint(Point center, std::string_view color) {
  absl::StrAppendFormat(&body_, "<circle cx='%.1f' cy='%.1f' r='1.7' fill='%s' opacity='.8'/>\n",
                        center.x, center.y, color);
}

void Svg::DrawText(Point at, std::string_view text, Anchor anchor, Weight weight) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  absl::StrAppendFormat(&body_, "<text x='%.1f' y='%.1f' text-anchor='%s'%s>%s</text>\n", at.x,
                        at.y + 4, kAnchors[static_cast<size_t>(anchor)],
                        weight == Weight::kBold ? " font-weight='bold'" : "", EscapeXml(text));
}

std::string Svg::Finish(Point size, std::string_view title) const {
  return absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='%1$.0f' height='%2$.0f' "
      "viewBox='0 0 %1$.0f %2$.0f' font-family='sans-serif' font-size='12' fill='#222222'>\n"
      "<title>%3$s</title>\n<rect width='%1$.0f' height='%2$.0f' rx='6' "
      "fill='#ffffff'/>\n%4$s</svg>\n",
      size.x, size.y, EscapeXml(title), body_);
}

Axis::Axis(std::span<const double> values, double first_pixel, double last_pixel)
    : Axis(first_pixel, last_pixel) {
  const auto [least, most] = std::ranges::minmax(values);
  const double padding = std::max(0.05 * (most - least), 0.01 * std::max(1.0, std::abs(most)));
  low_ = least - padding;
  high_ = most + padding;
  const double step = RoundStep((high_ - low_) / 5);
  const auto first = static_cast<int64_t>(std::ceil(low_ / step));
  const auto last = static_cast<int64_t>(std::floor(high_ / step));
  for (int64_t i = first; i <= last; ++i) ticks_.push_back(static_cast<double>(i) * step);
}

Axis Axis::Logarithmic(double most, double first_pixel, double last_pixel) {
  Axis axis(first_pixel, last_pixel);
  axis.logarithmic_ = true;
  axis.high_ = std::log10(std::max(most, 10.0));
  for (int power = 0; power <= axis.high_; ++power) axis.ticks_.push_back(std::pow(10, power));
  return axis;
}

double Axis::ToPixel(double value) const {
  if (logarithmic_) value = std::log10(value);
  return std::lerp(first_pixel_, last_pixel_, (value - low_) / (high_ - low_));
}

std::string DrawPlots(const PlotGrid& grid) {
  if (grid.rows.empty()) return "";
  const auto columns = static_cast<double>(grid.rows.front().plots.size());
  const double panel_width =
      std::max(kMinPanelWidth, (kMinFigureWidth - 2 * kFigureMargin) / columns);
  const Point size = {panel_width, 130 + panel_width / 4};
  const double width = columns * size.x + 2 * kFigureMargin;

  Svg svg;
  double top = DrawHeading(grid.title, grid.legend, width, svg);
  for (const PlotGrid::Row& row : grid.rows) {
    if (!row.heading.empty()) {
      top += kLineHeight;
      svg.DrawText({kFigureMargin, top}, SanitizeLine(row.heading, static_cast<size_t>(width / 8)),
                   Anchor::kStart);
    }
    Point corner = {kFigureMargin / 2, top};
    for (const Plot& plot : row.plots) {
      if (!plot.series.empty()) DrawPanel(plot, grid.logarithmic_x, corner, size, svg);
      corner.x += size.x;
    }
    top += size.y;
  }
  svg.DrawText({width / 2, top + 10}, grid.x_label, Anchor::kMiddle);
  return svg.Finish({width, top + 30}, grid.title);
}

double DrawHeading(std::string_view title, std::span<const LegendItem> legend, double width,
                   Svg& svg) {
  svg.DrawText({kFigureMargin, 20}, title, Anchor::kStart, Weight::kBold);
  Point at = {kFigureMargin, 42};
  for (const auto& [text, stroke, dot] : legend) {
    const double sample = dot ? 14 : 34;
    const std::string label = SanitizeLine(text, 75);
    const double length = sample + Svg::EstimateTextWidth(label) + kFigureMargin;
    if (at.x > kFigureMargin && at.x + length > width) at = {kFigureMargin, at.y + kLineHeight};
    if (dot) {
      svg.DrawDot({at.x + 4, at.y}, stroke, /*filled=*/true);
    } else {
      svg.DrawLine({at, {at.x + sample - 6, at.y}}, stroke);
    }
    svg.DrawText({at.x + sample, at.y}, label, Anchor::kStart);
    at.x += length;
  }
  return at.y + kLineHeight / 2;
}

void DrawAxes(const Axis& x, const Axis& y, Svg& svg) {
  for (const double tick : y.ticks()) {
    svg.DrawLine({{x.first_pixel(), y.ToPixel(tick)}, {x.last_pixel(), y.ToPixel(tick)}},
                 kGridStroke);
    svg.DrawText({x.first_pixel() - 5, y.ToPixel(tick)}, absl::StrCat(tick), Anchor::kEnd);
  }
  for (const double tick : x.ticks()) {
    svg.DrawLine({{x.ToPixel(tick), y.last_pixel()}, {x.ToPixel(tick), y.first_pixel()}},
                 kGridStroke);
    svg.DrawText({x.ToPixel(tick), y.first_pixel() + 12}, absl::StrCat(tick), Anchor::kMiddle);
  }
}

void DrawDifferenceAxis(const Axis& x, double top, double bottom, Svg& svg) {
  for (const double tick : x.ticks()) {
    svg.DrawLine({{x.ToPixel(tick), top}, {x.ToPixel(tick), bottom}},
                 tick == 0 ? Stroke() : kGridStroke);
    svg.DrawText({x.ToPixel(tick), bottom + 12}, absl::StrCat(tick), Anchor::kMiddle);
  }
}

}  // namespace augbench
