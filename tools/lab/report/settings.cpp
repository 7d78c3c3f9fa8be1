// The section of a report that goes across memory models and units. Times of two settings were not taken in the same
// rounds, so no ratio is ever between them.
#include "tools/lab/report/outline.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

constexpr size_t reversalsShown = 3;

/// How the strategies stand to each other in one setting, over all its programs.
class Ranking {
public:
  explicit Ranking(llvm::ArrayRef<const Comparison*> comparisons) : comparisons_(comparisons) {}

  std::string title() const { return nameOf(comparisons_.front()->setting()); }
  size_t size() const { return comparisons_.front()->results.size(); }
  const std::string& name(size_t strategy) const { return comparisons_.front()->results[strategy].strategy; }

  /// The time of `strategy` over that of `other`, or of each baseline. None unless both finished every program.
  std::optional<Estimate> ratio(size_t strategy, std::optional<size_t> other = {}) const {
    std::vector<double> medians, lows, highs;
    for (const Comparison* comparison : comparisons_) {
      const Result &result = comparison->results[strategy],
                   &against = other ? comparison->results[*other] : *comparison->find(comparison->baseline);
      if (!result.isOk() || !against.isOk()) return std::nullopt;
      const Estimate each = estimateRatio(result.samples, against.samples);
      medians.push_back(each.median);
      lows.push_back(each.low);
      highs.push_back(each.high);
    }
    return Estimate{geometricMean(medians), geometricMean(lows), geometricMean(highs)};
  }

  bool beats(size_t strategy, size_t other) const {
    const std::optional<Estimate> found = ratio(strategy, other);
    return found && found->high < 1 && comparisons_.front()->results[strategy].hasInterval();
  }

  /// One more than the number of strategies that are measurably faster.
  size_t rankOf(size_t strategy) const {
    return 1 + llvm::count_if(llvm::seq(size()), [&](size_t other) { return beats(other, strategy); });
  }

private:
  llvm::ArrayRef<const Comparison*> comparisons_;
};

Cell cellOf(const Ranking& ranking, size_t strategy) {
  const std::optional<Estimate> ratio = ranking.ratio(strategy);
  if (!ratio) return {"-", Tone::Faint};
  const size_t rank = ranking.rankOf(strategy);
  return {llvm::formatv("{0} ({1})", formatRatio(ratio->median), rank), rank == 1 ? Tone::Good : Tone::Plain};
}

/// The pairs that are measurably in one order in `first` and in the other in `second`, greatest change first.
std::vector<std::string> findReversals(const Ranking& first, const Ranking& second) {
  std::vector<std::pair<double, std::string>> found;
  for (const size_t winner : llvm::seq(first.size()))
    for (const size_t loser : llvm::seq(first.size()))
      if (second.beats(winner, loser) && first.beats(loser, winner))
        found.emplace_back(second.ratio(winner, loser)->median / first.ratio(winner, loser)->median,
                           first.name(winner) + " overtakes " + first.name(loser));
  llvm::sort(found);
  const auto sentences = llvm::make_second_range(found);
  return {sentences.begin(), sentences.end()};
}

} // namespace

Section describeSettings(const BySetting& settings) {
  const std::vector<Ranking> rankings(settings.begin(), settings.end());
  const Ranking& first = rankings.front();
  Table table{{"strategy"}};
  for (const Ranking& ranking : rankings) table.header.push_back(ranking.title());
  for (const size_t strategy : llvm::seq(first.size())) {
    table.rows.push_back({{first.name(strategy)}});
    for (const Ranking& ranking : rankings) table.rows.back().push_back(cellOf(ranking, strategy));
  }
  Section section{.title = "Across settings: time against " + commonBaseline(settings.front()) + " in each, and rank",
                  .tables = {table}};
  for (const Ranking& ranking : llvm::drop_begin(rankings)) {
    const std::vector<std::string> reversals = findReversals(first, ranking);
    if (reversals.empty()) continue;
    section.notes.push_back(
        "With " + ranking.title() + ": " + llvm::join(llvm::ArrayRef(reversals).take_front(reversalsShown), ", ") +
        (reversals.size() > reversalsShown ? ", and " + std::to_string(reversals.size() - reversalsShown) + " more."
                                           : "."));
  }
  section.verdict = section.notes.empty() ? "No two strategies measurably change places."
                                          : llvm::formatv("The ranking changes in {0}, against that with {1}.",
                                                          formatCount(section.notes.size(), "setting"), first.title())
                                                .str();
  return section;
}

} // namespace funarg::lab
