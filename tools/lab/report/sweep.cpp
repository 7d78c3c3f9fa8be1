// The section of a report for a sweep: how time and peak live bytes grow.
#include "tools/lab/report/outline.h"
#include "tools/lab/report/units.h"

#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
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

} // namespace

Section describeSweep(llvm::ArrayRef<Comparison> sweep) {
  auto time = [](const Result& result) { return result.time.median; };
  auto peak = [](const Result& result) { return result.peakLiveBytes; };
  const Growth space = tabulateGrowth(sweep, "peak live", peak, formatBytes);
  return {.title = titleOf(sweep.front()) + " as its first argument grows",
          .tables = {tabulateGrowth(sweep, "time", time, formatTime).table, space.table},
          .verdict = judgeSpace(space)};
}

} // namespace funarg::lab
