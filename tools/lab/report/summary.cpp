// The section of a report that sums up several files.
#include "tools/lab/report/outline.h"
#include "tools/lab/report/units.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace funarg::lab {
namespace {

/// One strategy's ratios over the comparisons where it has one.
struct Standing {
  std::vector<double> ratios, lows, highs;
  const Comparison* worst = nullptr;
};

Standing standingOf(llvm::ArrayRef<const Comparison*> comparisons, const std::string& strategy) {
  Standing standing;
  for (const Comparison* comparison : comparisons) {
    const auto& ratio = comparison->find(strategy)->ratio;
    if (!ratio) continue;
    if (!standing.worst || ratio->median > standing.worst->find(strategy)->ratio->median) standing.worst = comparison;
    standing.ratios.push_back(ratio->median);
    standing.lows.push_back(ratio->low);
    standing.highs.push_back(ratio->high);
  }
  return standing;
}

} // namespace

Section describeAll(llvm::ArrayRef<const Comparison*> comparisons) {
  const std::string baseline = commonBaseline(comparisons);
  Table table{{"strategy", "geometric mean", "worst", "measured", "worst on"}};
  std::string verdict = "No strategy is measurably faster than " + baseline + " overall.";
  double lowestMean = 1;
  for (const Result& result : comparisons.front()->results) {
    const Standing standing = standingOf(comparisons, result.strategy);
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
                          {llvm::formatv("{0} of {1}", standing.ratios.size(), comparisons.size())},
                          {llvm::sys::path::filename(standing.worst->source.name()).str()}});
    if (!isFaster || mean >= lowestMean || standing.ratios.size() < comparisons.size()) continue;
    lowestMean = mean;
    verdict = result.strategy + " has the lowest mean: " + formatRatio(mean) + " of the time of " + baseline + ".";
  }
  const strategies::Setting setting = comparisons.front()->setting();
  return {.title = "All programs" + (setting == strategies::Setting{} ? "" : " (" + nameOf(setting) + ")") +
                   ", against " + baseline,
          .tables = {table},
          .verdict = verdict};
}

} // namespace funarg::lab
