// Chooses the sections of a report.
#include "tools/lab/report/outline.h"

#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

namespace funarg::lab {

std::vector<llvm::ArrayRef<Comparison>> groupByFile(const Report& report) {
  std::vector<llvm::ArrayRef<Comparison>> groups;
  for (llvm::ArrayRef rest = report.comparisons; !rest.empty(); rest = rest.drop_front(groups.back().size()))
    groups.push_back(rest.take_while([&](const Comparison& comparison) {
      return &comparison == rest.begin() ||
             (comparison.sweepValue && comparison.source.name() == rest[0].source.name());
    }));
  return groups;
}

Cell ratioCell(const std::optional<Estimate>& ratio, bool hasInterval) {
  if (!ratio) return {"-", Tone::Faint};
  if (!hasInterval) return {formatRatio(ratio->median)};
  if (ratio->contains(1)) return {"same", Tone::Faint};
  return {formatRatio(ratio->median) + " ±" + formatPercent(ratio->margin(), 0),
          ratio->median < 1 ? Tone::Good : Tone::Bad};
}

std::string whoseFigures(ir::Layout layout) {
  if (layout != ir::Layout::Clr) return "With this layout, neither the bytes nor the times are .NET's.";
  return "Under roslyn the bytes are .NET's. The times are not: the code generator and the collector are funarg's.";
}

const Comparison* firstOfCSharp(const Report& report) {
  const auto found = std::ranges::find(report.comparisons, Language::CSharp, &Comparison::language);
  return found == report.comparisons.end() ? nullptr : &*found;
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
    for (const Comparison& comparison : file) {
      sections.push_back(describeComparison(comparison, withDetails));
      if (&comparison == firstOfCSharp(report)) sections.back().notes.push_back(whoseFigures(comparison.layout));
    }
    if (file.size() > 1) sections.push_back(describeSweep(file));
  }
  if (files.size() > 1) sections.push_back(describeAll(report));
  return sections;
}

} // namespace funarg::lab
