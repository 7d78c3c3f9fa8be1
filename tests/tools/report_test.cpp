// What reports say about made-up results, and that users' text stays text in each format.
#include "tests/tools/shell.h"
#include "tools/lab/report/formats.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Each strategy takes a steady number of milliseconds, or times out if that is 0. The first is the baseline.
Comparison comparisonOf(const std::string& file, const std::vector<std::pair<std::string, double>>& times) {
  Comparison comparison;
  comparison.source = ir::SourceFile{file, "fn main() {}\n"};
  comparison.baseline = times.front().first;
  comparison.agreement = Agreement::Same;
  for (const auto& [name, milliseconds] : times) {
    Result& result = comparison.results.emplace_back();
    result.strategy = name;
    if (milliseconds == 0) {
      result.setOutcome({.failure = ir::Failure{ir::Failure::Cause::Timeout}});
      continue;
    }
    result.samples.assign(10, milliseconds * 1e6);
    result.time = estimateTime(result.samples);
    result.ratio = estimateRatio(result.samples, comparison.results.front().samples);
  }
  return comparison;
}

template <class Content> std::string render(void (*write)(llvm::raw_ostream&, const Content&), const Content& content) {
  std::string text;
  llvm::raw_string_ostream out(text);
  write(out, content);
  return text;
}

std::string verdictOn(const std::vector<std::pair<std::string, double>>& times) {
  return describeComparison(comparisonOf("a.lam", times), false).verdict;
}

TEST(Units, RoundToThreeDigits) {
  EXPECT_EQ(formatBytes(0), "0 B");
  EXPECT_EQ(formatBytes(999), "999 B");
  EXPECT_EQ(formatBytes(38'400'000), "38.4 MB");
  EXPECT_EQ(formatBytes(999'600), "1.00 MB");
  EXPECT_EQ(formatTime(9'996), "10.0 us");
  EXPECT_EQ(formatTime(2.5e12), "2500 s");
  EXPECT_EQ(formatCount(1'200'000), "1,200,000");
  EXPECT_EQ(formatRatio(0.00423), "0.0042");
  EXPECT_EQ(formatRatio(1.334), "1.33");
}

TEST(Report, TheTableHasARowForEachStrategy) {
  Report report{{}, {comparisonOf("a.lam", {{"flat", 40}, {"cache", 40.2}, {"linked", 0}, {"best", 10}})}};
  ir::Profile& profile = report.comparisons[0].results[0].profile;
  profile.sites = {{{{1, 1}, ir::ObjectKind::Closure}, {1000, 24000}},
                   {{{2, 1}, ir::ObjectKind::Cell}, {500, 8000}},
                   {{{3, 1}, ir::ObjectKind::Data}, {7, 700}}};
  profile.indirectCalls = {{{1, 1}, 1234}};
  EXPECT_EQ(render(writeTerminal, outline(report, false)),
            "strategy     time     ±   vs flat  closures    bytes  all bytes  peak live  indirect  code  compile\n"
            "flat      40.0 ms  0.0%      1.00     1,500  32.0 kB    32.7 kB        0 B     1,234   0 B     0 ns\n"
            "cache     40.2 ms  0.0%      same         0      0 B        0 B        0 B         0   0 B     0 ns\n"
            "linked    timeout\n"
            "best      10.0 ms  0.0%  0.25 ±1%         0      0 B        0 B        0 B         0   0 B     0 ns\n"
            "best is fastest, 4.00 times as fast as flat.\n");
}

TEST(Report, WideTablesStillFitThePage) {
  Report report{{}, {comparisonOf("a.lam", {{"flat", 4}, {"lift,flat,cache,specialize,defunc,stack", 1}})}};
  report.comparisons[0].results[0].profile.indirectCalls = {{{1, 1}, 123'456'789'012}};
  const std::string text = render(writeTerminal, outline(report, true));
  for (const llvm::StringRef line : llvm::split(text, '\n')) EXPECT_LE(columnsOf(line), 120U) << line.str();
  EXPECT_THAT(text, HasSubstr("compile"));
}

TEST(Report, TheVerdictClaimsNoMoreThanWasMeasured) {
  EXPECT_EQ(verdictOn({{"flat", 10}, {"cache", 9.95}, {"display", 20}}), "No strategy is measurably faster than flat.");
  EXPECT_EQ(verdictOn({{"flat", 10}, {"stack", 5.02}, {"lift", 8}, {"best", 5}}),
            "best and stack are fastest, up to 2.00 times as fast as flat.");
  EXPECT_THAT(verdictOn({{"flat", 10}, {"a", 5.01}, {"b", 5}, {"c", 5.01}, {"d", 5.01}}),
              testing::StartsWith("b and 3 others are fastest"));
  EXPECT_EQ(verdictOn({{"flat", 10}, {"display", 20}, {"best", 0}}), "The baseline, flat, is fastest.");
  EXPECT_EQ(verdictOn({{"flat", 10}, {"best", 0}}), "Only flat was measured.");
}

TEST(Report, TheSummaryGivesTheGeometricMeanAndTheWorstCase) {
  const Section summary = summariesOf({{},
                                       {comparisonOf("a.lam", {{"flat", 8}, {"best", 1}, {"lift", 1}}),
                                        comparisonOf("b.lam", {{"flat", 1}, {"best", 2}, {"lift", 0}})}})
                              .front();
  std::vector<std::string> best;
  for (const Cell& cell : summary.tables[0].rows[1]) best.push_back(cell.text);
  EXPECT_THAT(best, testing::ElementsAre("best", "0.50", "2.00", "2 of 2", "b.lam"));
  EXPECT_THAT(summary.verdict, testing::StartsWith("best ")) << "lift has a lower mean, but only by missing a program";
}

TEST(Report, CsvHoldsNoFormula) {
  EXPECT_EQ(csvField("plain.lam"), "plain.lam");
  EXPECT_EQ(csvField("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
  for (const std::string start : {"=", "+", "-", "@", " ="}) EXPECT_EQ(csvField(start + "1"), "'" + start + "1");
  EXPECT_THAT(render(writeCsv, {{}, {comparisonOf("=SUM(1,2).lam", {{"flat", 1}, {"a,b", 0}})}}),
              HasSubstr("\n\"'=SUM(1,2).lam\",,2,compact,flat,\"a,b\",,timeout,,,"));
}

TEST(Report, MarkdownHoldsNoMarkup) {
  const Report report{{}, {comparisonOf("<b>*a*\n[b](c).lam", {{"x|y", 1}})}};
  const std::string text = render(writeMarkdown, outline(report, false));
  EXPECT_THAT(text, HasSubstr("### &lt;b&gt;\\*a\\*?\\[b\\](c).lam\n"));
  EXPECT_THAT(text, HasSubstr("\n| x\\|y "));
}

TEST(Report, JsonReadsBackWhateverTheName) {
  const auto json = parseJson(render(writeJson, {{}, {comparisonOf("\"\\\n\xff.lam", {{"flat", 1}})}}));
  EXPECT_EQ(textAt(json, "programs/0/file"), "\"\\\n\uFFFD.lam");
}

TEST(Report, HtmlAndTheTerminalHoldNoCommands) {
  const std::string name = "<img>\x1b[2J";
  const Comparison comparison = comparisonOf(name, {{name, 1}, {"best", 0.5}});
  EXPECT_THAT(render(writeHtml, {{}, {comparison, comparison}}), Not(HasSubstr("<img")));
  EXPECT_THAT(render(writeTerminal, outline({{}, {comparison, comparison}}, true)), Not(HasSubstr("\x1b")));
}

} // namespace
} // namespace funarg::lab
