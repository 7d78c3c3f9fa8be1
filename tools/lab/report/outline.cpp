// Chooses the sections of a report.
#include "tools/lab/report/outline.h"

#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

namespace funarg::lab {

std::vector<llvm::ArrayRef<Comparison>> groupByFile(const Report& report) {
  std::vector<llvm::ArrayRef<Comparison>> groups;
  for (llvm::ArrayRef rest = report.comparisons; !rest.empty(); rest = rest.drop_front(groups.back().size()))
    groups.push_back(rest.take_while([&](const Comparison& comparison) {
      return &comparison == rest.begin() || (comparison.sweepValue && titleOf(comparison) == titleOf(rest[0]));
    }));
  return groups;
}

std::string titleOf(const Comparison& comparison) {
  return comparison.source.name() +
         (comparison.setting() == strategies::Setting{} ? "" : " (" + nameOf(comparison.setting()) + ")");
}

std::string commonBaseline(llvm::ArrayRef<const Comparison*> comparisons) {
  const auto baselines = llvm::map_range(comparisons, [](const Comparison* each) { return each->baseline; });
  return llvm::all_equal(baselines) ? comparisons.front()->baseline : "each file's baseline";
}

Outline summariesOf(const Report& report) {
  BySetting settings;
  for (const Comparison& comparison : report.comparisons) {
    const auto same =
        llvm::find_if(settings, [&](const auto& each) { return each.front()->setting() == comparison.setting(); });
    (same == settings.end() ? settings.emplace_back() : *same).push_back(&comparison);
  }
  Outline sections;
  if (groupByFile(report).size() > settings.size())
    llvm::transform(settings, std::back_inserter(sections), describeAll);
  // A dump that is counted already brings a setting of its own.
  const bool areAlike = llvm::all_of(settings, [&](const auto& each) {
    return std::ranges::equal(each, settings.front(),
                              [](auto* left, auto* right) { return left->source.name() == right->source.name(); });
  });
  if (settings.size() > 1 && areAlike) sections.push_back(describeSettings(settings));
  return sections;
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
  llvm::append_range(sections, summariesOf(report));
  return sections;
}

} // namespace funarg::lab
