// Writes a report as one HTML file that needs nothing else.
#include "tools/lab/picture/pictures.h"
#include "tools/lab/report/assets.h"
#include "tools/lab/report/charts.h"
#include "tools/lab/report/formats.h"
#include "tools/lab/report/html_explanation.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace funarg::lab {
namespace {

void writeHtmlTable(llvm::raw_ostream& out, const Table& table) {
  out << "<div class=\"scroll\"><table class=\"figures\">\n<thead><tr>";
  for (const std::string& title : table.header) out << "<th>" << htmlText(title) << "</th>";
  out << "</tr></thead>\n";
  for (const auto& row : table.rows) {
    out << "<tr>";
    for (const Cell& cell : row)
      out << "<td class=\"" << cssClassOf(cell.tone) << "\">" << htmlText(cell.text) << "</td>";
    out << "</tr>\n";
  }
  out << "</table></div>\n";
}

/// The first `shownTables` are in view, and the others are folded away.
void writeSection(llvm::raw_ostream& out, const Section& section, size_t shownTables,
                  llvm::function_ref<void()> writeCharts = nullptr) {
  out << "<section>\n<h2>" << htmlText(section.title) << "</h2>\n";
  if (!section.verdict.empty()) out << "<p class=\"verdict\">" << htmlText(section.verdict) << "</p>\n";
  if (writeCharts) writeCharts();
  for (const Table& table : llvm::ArrayRef(section.tables).take_front(shownTables)) writeHtmlTable(out, table);
  for (const std::string& note : section.notes) out << "<p class=\"note\">" << htmlText(note) << "</p>\n";
  if (section.tables.size() > shownTables) {
    out << "<details><summary>Intervals, allocations by kind, collections</summary>\n";
    for (const Table& table : llvm::drop_begin(section.tables, shownTables)) writeHtmlTable(out, table);
    out << "</details>\n";
  }
  out << "</section>\n";
}

/// An option's value is its strategy's index, so that no script or selector ever holds a name.
void writeStrategyMenu(llvm::raw_ostream& out, const Comparison& comparison, const Result& chosen) {
  out << "<select aria-label=\"Strategy\">";
  for (const auto [index, result] : llvm::enumerate(comparison.results))
    out << "<option value=\"" << index << (&result == &chosen ? "\" selected>" : "\">") << htmlText(result.strategy)
        << "</option>";
  out << "</select>";
}

/// The markup that goes beside and below one source line, for all strategies.
struct Annotation {
  std::string costs, remarks;
};

/// The attributes of what is in view only while one strategy is chosen.
std::string ownedBy(size_t index, bool isShown) {
  return llvm::formatv("data-strategy=\"{0}\"{1}", index, isShown ? "" : " hidden");
}

void annotate(std::map<uint32_t, Annotation>& lines, const Result& result, const std::string& owner) {
  std::map<uint32_t, ir::AllocationCount> costs;
  uint64_t mostBytes = 1;
  for (const auto& [site, count] : result.profile.sites)
    mostBytes = std::max(mostBytes, (costs[site.where.line] += count).bytes);
  for (const auto& [line, cost] : costs)
    lines[line].costs +=
        llvm::formatv(R"(<div class="cost" {0} style="--share:{1:p}"><span>{2}</span><b>{3}</b></div>)", owner,
                      static_cast<double>(cost.bytes) / static_cast<double>(mostBytes),
                      formatCount(cost.objects, "object"), formatBytes(cost.bytes));

  std::map<uint32_t, std::set<std::string>> remarks;
  for (const auto& remark : result.remarks) remarks[remark.where.line].insert(remark.pass + ": " + remark.text);
  for (const auto& [line, texts] : remarks)
    for (const std::string& text : texts)
      lines[line].remarks += llvm::formatv(R"(<div class="remark" {0}>{1}</div>)", owner, htmlText(text));
  if (!result.explanation) return;
  for (const ExplainedLine& line : result.explanation->lines)
    if (const std::string details = detailsAsHtml(*result.explanation, line); !details.empty())
      lines[line.number].remarks += llvm::formatv("<div {0}>{1}</div>", owner, details);
}

void writeStrategies(llvm::raw_ostream& out, const Comparison& comparison) {
  out << "<section>\n<h3>The strategies</h3>\n<dl class=\"strategies\">\n";
  for (const Result& result : comparison.results)
    out << "<dt>" << htmlText(result.strategy) << "</dt><dd>" << htmlText(result.description) << "</dd>\n";
  out << "</dl>\n</section>\n";
}

void writeSource(llvm::raw_ostream& out, const Comparison& comparison) {
  const Result& baseline = *comparison.find(comparison.baseline);
  std::map<uint32_t, Annotation> annotations;
  for (const auto [index, result] : llvm::enumerate(comparison.results))
    annotate(annotations, result, ownedBy(index, &result == &baseline));

  out << "<section class=\"source\">\n<h3>What each line allocates under ";
  writeStrategyMenu(out, comparison, baseline);
  out << "</h3>\n<div class=\"scroll\"><table>\n";
  for (const auto [file, firstLine] : llvm::zip(comparison.source.files(), comparison.source.firstLines())) {
    if (comparison.source.needsFileNames())
      out << "<tr><td></td><th></th><td><h4>" << htmlText(file.name) << "</h4></td></tr>\n";
    for (const auto [index, line] : llvm::enumerate(file.lines())) {
      const Annotation& annotation = annotations[firstLine + index];
      out << "<tr><td>" << annotation.costs << "</td><th>" << index + 1 << "</th><td><code>" << htmlText(line)
          << "</code>" << annotation.remarks << "</td></tr>\n";
    }
  }
  if (const std::string& costs = annotations[0].costs; !costs.empty())
    out << "<tr><td>" << costs << "</td><th></th><td class=\"faint\">(the library)</td></tr>\n";
  out << "</table></div>\n";
  for (const auto [index, result] : llvm::enumerate(comparison.results))
    if (result.explanation)
      out << "<div " << ownedBy(index, &result == &baseline) << ">" << hiddenReferencesAsHtml(*result.explanation)
          << "</div>\n";
  out << "</section>\n";
}

/// The two that are side by side at first.
std::array<const Result*, 2> pairOf(const Comparison& comparison) {
  const Result* baseline = comparison.find(comparison.baseline);
  return {baseline, baseline == &comparison.results.back() ? &comparison.results.front() : &comparison.results.back()};
}

void writePictures(llvm::raw_ostream& out, const Comparison& comparison) {
  out << R"(<section class="pictures"><h3>The heap just before )"
      << htmlText(comparison.source.describeLine(comparison.drawnLine)) << " first runs</h3>\n<div class=\"panes\">";
  for (const Result* chosen : pairOf(comparison)) {
    writeStrategyMenu(out << "<div class=\"pane\">", comparison, *chosen);
    for (const auto [index, result] : llvm::enumerate(comparison.results)) {
      out << "<div class=\"scroll\" " << ownedBy(index, &result == chosen) << ">";
      if (result.snapshot)
        writeSvg(out, *result.snapshot);
      else
        out << R"(<p class="note">Under this strategy no code on that line runs.</p>)";
      out << "</div>";
    }
    out << "</div>\n";
  }
  out << "</div></section>\n";
}

void writeListings(llvm::raw_ostream& out, const Comparison& comparison) {
  out << R"(<section class="listings"><h3>Two strategies side by side, as <select class="form" aria-label="Form">)"
      << R"(<option value="ir">the lowered program</option><option value="llvm">optimised LLVM IR</option>)"
      << "</select></h3>\n<div class=\"panes\">";
  for (const Result* chosen : pairOf(comparison)) {
    writeStrategyMenu(out << "<div class=\"pane\">", comparison, *chosen);
    out << "<pre tabindex=\"0\"></pre></div>\n";
  }
  out << "</div>\n";
  for (const auto [index, result] : llvm::enumerate(comparison.results))
    out << llvm::formatv(
        R"(<template data-listing="ir{0}">{1}</template><template data-listing="llvm{0}">{2}</template>)", index,
        htmlText(result.irListing), htmlText(result.llvmListing));
  out << "</section>\n";
}

/// A sweep shows its curves, and then the rest for its last value.
void writeFile(llvm::raw_ostream& out, const Report& report, llvm::ArrayRef<Comparison> file) {
  out << "<article>\n";
  if (file.size() > 1) writeSection(out, describeSweep(file), 2, [&] { writeSweepCharts(out, file); });
  Section figures = describeComparison(file.back(), /*withDetails=*/true);
  if (&file.front() == firstOfCSharp(report)) figures.notes.push_back(whoseFigures(file.front().layout));
  writeSection(out, figures, 1 + file.back().results.front().isCounted(), [&] { writeBarCharts(out, file.back()); });
  if (const Result& baseline = *file.back().find(file.back().baseline); baseline.explanation)
    out << adviceAsHtml(*baseline.explanation);
  writeSource(out, file.back());
  if (file.back().drawnLine) writePictures(out, file.back());
  writeListings(out, file.back());
  out << "</article>\n";
}

void writeHead(llvm::raw_ostream& out, const std::string& title, const std::string& machine) {
  out << "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      << R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
      << "\n<title>funarg: " << htmlText(title) << "</title>\n<style>\n"
      << reportStyle << "</style>\n</head>\n<body>\n<header><h1>funarg</h1><p>" << htmlText(machine)
      << "</p></header>\n";
}

} // namespace

void writeHtml(llvm::raw_ostream& out, const Outline& outline, const Machine& machine) {
  writeHead(out, outline.front().title,
            llvm::formatv("{0} · LLVM {1} · funarg {2}", machine.cpu, machine.llvm, machine.funarg));
  for (const Section& section : outline) writeSection(out, section, section.tables.size());
  out << "</body>\n</html>\n";
}

void writeHtml(llvm::raw_ostream& out, const Report& report) {
  const auto files = groupByFile(report);
  const Comparison& first = report.comparisons.front();
  std::set<std::string> names;
  for (const Comparison& comparison : report.comparisons) names.insert(comparison.source.name());
  writeHead(out, names.size() > 1 ? formatCount(names.size(), "program") : first.source.name(),
            llvm::formatv("{0} · LLVM {1} at -O{2} · funarg {3}", report.machine.cpu, report.machine.llvm,
                          first.optLevel, report.machine.funarg));
  for (const Section& summary : summariesOf(report)) writeSection(out, summary, 1);
  for (const auto file : files) writeFile(out, report, file);
  writeStrategies(out, first);
  out << "<footer>Counts and bytes are exact. <i>Closures</i> and <i>bytes</i> cover closures, environments and cells; "
         "<i>indirect</i> counts calls through a code pointer. <i>Same</i> means that the ratio's 95% interval holds 1."
         "</footer>\n<script>\n"
      << reportScript << "</script>\n</body>\n</html>\n";
}

} // namespace funarg::lab
