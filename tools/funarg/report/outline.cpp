// Chooses the sections of a report, and writes the two that span comparisons: the sweep and the summary.
#include "tools/funarg/report/outline.h"

#include "tools/funarg/report/text.h"
#include "tools/funarg/report/units.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace funarg::tools {
namespace {

/// Growth in a sweep is told apart only by this much of an exponent.
constexpr double notableGrowth = 0.5;

struct Growth {
  Table table;
  std::vector<std::optional<double>> exponents; ///< For each strategy.
};

template <class Figure, class Formatter>
Growth tabulateGrowth(llvm::ArrayRef<Comparison> sweep, const char* title, Figure figureOf, Formatter format) {
  Growth growth{{{title, "grows as"}}};
  for (const Comparison& comparison : sweep) growth.table.header.push_back("n=" + comparison.args.front());
  for (const auto [index, first] : llvm::enumerate(sweep.front().results)) {
    std::vector<Cell> row{{first.strategy}, {"-", Tone::Faint}};
    std::vector<std::pair<double, double>> points;
    for (const Comparison& comparison : sweep) {
      const Result& result = comparison.results[index];
      row.push_back(result.isOk() ? Cell{format(figureOf(result))} : Cell{nameOf(result.status), Tone::Bad});
      if (result.isOk()) points.emplace_back(*comparison.sweepValue, figureOf(result));
    }
    if (const auto exponent = growth.exponents.emplace_back(growthExponent(points))) row[1] = {formatGrowth(*exponent)};
    growth.table.rows.push_back(std::move(row));
  }
  return growth;
}

std::string judgeSpace(const Growth& space) {
  std::vector<std::pair<double, std::string>> ranked;
  for (const auto [exponent, row] : llvm::zip_equal(space.exponents, space.table.rows))
    if (exponent) ranked.emplace_back(*exponent, row.front().text);
  if (ranked.empty()) return "The sweep has too few points to show how peak live bytes grow.";
  const auto [least, most] = std::minmax_element(ranked.begin(), ranked.end(), llvm::less_first());
  if (most->first - least->first < notableGrowth)
    return "Peak live bytes grow no faster than " + formatGrowth(most->first) + ".";
  return llvm::formatv("Peak live bytes grow as {0} under {1}, but as {2} under {3}.", formatGrowth(most->first),
                       most->second, formatGrowth(least->first), least->second);
}

/// One strategy's ratios over the comparisons where it has one.
struct Standing {
  std::vector<double> ratios, lows, highs;
  const Comparison* worst = nullptr;
};

Standing standingOf(const Report& report, const std::string& strategy) {
  Standing standing;
  for (const Comparison& comparison : report.comparisons) {
    const auto& ratio = comparison.find(strategy)->ratio;
    if (!ratio) continue;
    if (!standing.worst || ratio->median > standing.worst->find(strategy)->ratio->median) standing.worst = &comparison;
    standing.ratios.push_back(ratio->median);
    standing.lows.push_back(ratio->low);
    standing.highs.push_back(ratio->high);
  }
  return standing;
}

std::string commonBaseline(const Report& report) {
  const auto baselines = llvm::map_range(report.comparisons, [](const Comparison& each) { return each.baseline; });
  return llvm::all_equal(baselines) ? report.comparisons.front().baseline : "each file's baseline";
}

} // namespace

Section describeSweep(llvm::ArrayRef<Comparison> sweep) {
  auto time = [](const Result& result) { return result.time.median; };
  auto peak = [](const Result& result) { return result.peakLiveBytes; };
  const Growth space = tabulateGrowth(sweep, "peak live", peak, formatBytes);
  return {.title = sweep.front().source.name + " as its first argument grows",
          .tables = {tabulateGrowth(sweep, "time", time, formatTime).table, space.table},
          .verdict = judgeSpace(space)};
}

Section describeAll(const Report& report) {
  const std::string baseline = commonBaseline(report);
  Table table{{"strategy", "geometric mean", "worst", "measured", "worst on"}};
  std::string verdict = "No strategy is measurably faster than " + baseline + " overall.";
  double lowestMean = 1;
  for (const Result& result : report.comparisons.front().results) {
    const Standing standing = standingOf(report, result.strategy);
    if (!standing.worst) {
      table.rows.push_back({{result.strategy}, {"-", Tone::Faint}});
      continue;
    }
    const double mean = geometricMean(standing.ratios);
    const bool isFaster = result.hasInterval() && geometricMean(standing.highs) < 1;
    const bool isSlower = result.hasInterval() && geometricMean(standing.lows) > 1;
    table.rows.push_back({{result.strategy},
                          {formatRatio(mean), isFaster ? Tone::Good : (isSlower ? Tone::Bad : Tone::Plain)},
                          {formatRatio(standing.worst->find(result.strategy)->ratio->median)},
                          {llvm::formatv("{0} of {1}", standing.ratios.size(), report.comparisons.size())},
                          {llvm::sys::path::filename(standing.worst->source.name).str()}});
    if (!isFaster || mean >= lowestMean || standing.ratios.size() < report.comparisons.size()) continue;
    lowestMean = mean;
    verdict = result.strategy + " has the lowest mean: " + formatRatio(mean) + " of the time of " + baseline + ".";
  }
  return {.title = "All programs, against " + baseline, .tables = {table}, .verdict = verdict};
}

std::vector<llvm::ArrayRef<Comparison>> groupByFile(const Report& report) {
  std::vector<llvm::ArrayRef<Comparison>> groups;
  for (llvm::ArrayRef rest = report.comparisons; !rest.empty(); rest = rest.drop_front(groups.back().size()))
    groups.push_back(rest.take_while([&](const Comparison& comparison) {
      return &comparison == rest.begin() || (comparison.sweepValue && comparison.source.name == rest[0].source.name);
    }));
  return groups;
}

const char* cssClassOf(Tone tone) {
  constexpr std::array names{"plain", "good", "bad", "faint"};
  return names[static_cast<size_t>(tone)];
}

std::vector<size_t> columnWidths(const Table& table, std::string (*escape)(llvm::StringRef)) {
  std::vector<size_t> widths;
  for (const std::string& title : table.header) widths.push_back(columnsOf(escape(title)));
  for (const auto& row : table.rows)
    for (const auto [width, cell] : llvm::zip(widths, row)) width = std::max(width, columnsOf(escape(cell.text)));
  return widths;
}

Outline outline(const Report& report, bool withDetails) {
  Outline sections;
  const auto files = groupByFile(report);
  for (const llvm::ArrayRef<Comparison> file : files) {
    for (const Comparison& comparison : file) sections.push_back(describeComparison(comparison, withDetails));
    if (file.size() > 1) sections.push_back(describeSweep(file));
  }
  if (files.size() > 1) sections.push_back(describeAll(report));
  return sections;
}

} // namespace funarg::tools
