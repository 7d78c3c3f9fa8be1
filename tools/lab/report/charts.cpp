// Draws bars as plain HTML and curves as SVG, so that the charts need no script.
#include "tools/lab/report/charts.h"

#include "tools/lab/report/outline.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/Support/FormatVariadic.h>

#include <cmath>

namespace funarg::lab {
namespace {

struct Segment {
  const char* cssClass;
  double length;
};

struct Bar {
  std::vector<Segment> segments;
  std::string label;
  std::optional<Estimate> interval;

  double extent() const {
    double total = 0;
    for (const Segment& segment : segments) total += segment.length;
    return interval ? interval->high : total;
  }
};

void writeBarChart(llvm::raw_ostream& out, const Comparison& comparison, const char* caption,
                   llvm::function_ref<Bar(const Result&)> barOf) {
  std::vector<Bar> bars;
  double longest = 1;
  for (const Result& result : comparison.results) {
    bars.push_back(result.isOk() ? barOf(result) : Bar{.label = nameOf(result.status)});
    longest = std::max(longest, bars.back().extent());
  }
  out << "<figure><figcaption>" << caption << "</figcaption><div class=\"bars\">\n";
  for (const auto [result, bar] : llvm::zip_equal(comparison.results, bars)) {
    out << "<span>" << htmlText(result.strategy) << "</span><span class=\"track\">";
    for (const Segment& segment : bar.segments)
      if (segment.length > 0)
        out << llvm::formatv(R"(<i class="{0}" style="width:{1:p}"></i>)", segment.cssClass, segment.length / longest);
    if (bar.interval)
      out << llvm::formatv(R"(<b class="whisker" style="left:{0:p};width:{1:p}"></b>)", bar.interval->low / longest,
                           (bar.interval->high - bar.interval->low) / longest);
    out << "</span><span class=\"value\">" << bar.label << "</span>\n";
  }
  out << "</div></figure>\n";
}

Bar timeBar(const Result& result) {
  return {{{cssClassOf(toneOf(result)), result.time.median}},
          formatTime(result.time.median),
          result.hasInterval() ? std::optional(result.time) : std::nullopt};
}

Bar allocationBar(const Result& result) {
  Bar bar{.label = formatBytes(result.profile.allAllocations().bytes)};
  for (const ir::ObjectKind kind : ir::objectKinds)
    bar.segments.push_back({ir::nameOf(kind), static_cast<double>(result.profile.allocations(kind).bytes)});
  return bar;
}

Bar peakBar(const Result& result) {
  return {{{"live", static_cast<double>(result.peakLiveBytes)}}, formatBytes(result.peakLiveBytes)};
}

/// The plot's area, inside a view box of 520 by 280.
constexpr double plotLeft = 64, plotRight = 496, plotTop = 12, plotBottom = 250;
constexpr double thickestCurve = 7;
constexpr int gridSteps = 4;
constexpr size_t seriesColors = 10;

/// The next of 1, 2, 2.5 and 5 times a power of ten.
double roundUp(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  for (const double factor : {1.0, 2.0, 2.5, 5.0})
    if (value <= factor * power) return factor * power;
  return 10 * power;
}

void writeCurves(llvm::raw_ostream& out, llvm::ArrayRef<Comparison> sweep, const char* caption,
                 llvm::function_ref<double(const Result&)> figureOf, llvm::function_ref<std::string(double)> format) {
  std::map<double, const Comparison*> byValue;
  double highest = gridSteps;
  for (const Comparison& comparison : sweep) {
    byValue[static_cast<double>(*comparison.sweepValue)] = &comparison;
    for (const Result& result : comparison.results) highest = std::max(highest, result.isOk() ? figureOf(result) : 0);
  }
  const double step = roundUp(highest / gridSteps);
  const double first = byValue.begin()->first, span = std::max(1.0, byValue.rbegin()->first - first);
  auto x = [&](double value) { return plotLeft + (plotRight - plotLeft) * (value - first) / span; };
  auto y = [&](double figure) { return plotBottom - (plotBottom - plotTop) * figure / (step * gridSteps); };

  out << "<figure><figcaption>" << caption << R"(</figcaption><svg class="curves" viewBox="0 0 520 280" role="img">)";
  for (int line = 0; line <= gridSteps; ++line)
    out << llvm::formatv(R"(<path class="grid" d="M{0} {1}H{2}"/><text class="y" x="{0}" y="{1}" dx="-8">{3}</text>)",
                         plotLeft, y(line * step), plotRight, format(line * step));
  double nextLabel = 0;
  for (const auto& [value, comparison] : byValue) {
    if (x(value) < nextLabel) continue;
    out << llvm::formatv(R"(<text class="x" x="{0}" y="{1}" dy="20">{2}</text>)", x(value), plotBottom,
                         *comparison->sweepValue);
    nextLabel = x(value) + plotLeft / 1.5;
  }
  for (size_t index = 0; index < sweep.front().results.size(); ++index) {
    std::string points;
    // Each curve is thinner than the one before, so that it cannot hide an equal one.
    const double width = thickestCurve - (thickestCurve - 1.5) * (index + 1.0) / sweep.front().results.size();
    out << llvm::formatv("\n<g class=\"series{0}\" stroke-width=\"{1}\">", index % seriesColors, width);
    for (const auto& [value, comparison] : byValue) {
      const Result& result = comparison->results[index];
      if (!result.isOk()) continue;
      points += llvm::formatv("{0},{1} ", x(value), y(figureOf(result)));
      out << llvm::formatv(R"(<circle cx="{0}" cy="{1}" r="2"><title>{2}: {3}</title></circle>)", x(value),
                           y(figureOf(result)), htmlText(result.strategy), format(figureOf(result)));
    }
    out << "<polyline points=\"" << points << "\"/></g>";
  }
  out << "</svg><p class=\"legend\">";
  for (const auto [index, result] : llvm::enumerate(sweep.front().results))
    out << "<span class=\"key series" << index % seriesColors << "\">" << htmlText(result.strategy) << "</span> ";
  out << "</p></figure>\n";
}

} // namespace

void writeBarCharts(llvm::raw_ostream& out, const Comparison& comparison) {
  out << "<div class=\"charts\">\n";
  writeBarChart(out, comparison, "Time <small>median and 95% interval</small>", timeBar);
  writeBarChart(out, comparison,
                R"(Allocated <small><span class="key closure">closures</span> )"
                R"(<span class="key environment">environments</span> <span class="key cell">cells</span> )"
                R"(<span class="key data">data</span></small>)",
                allocationBar);
  writeBarChart(out, comparison, "Peak live <small>after a full collection</small>", peakBar);
  out << "</div>\n";
}

void writeSweepCharts(llvm::raw_ostream& out, llvm::ArrayRef<Comparison> sweep) {
  out << "<div class=\"charts\">\n";
  writeCurves(out, sweep, "Time", [](const Result& result) { return result.time.median; }, formatTime);
  writeCurves(out, sweep, "Peak live", [](const Result& result) { return result.peakLiveBytes; }, formatBytes);
  out << "</div>\n";
}

} // namespace funarg::lab
