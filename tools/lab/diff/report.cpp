// Writes a difference as tables and as JSON.
#include "tools/lab/diff/difference.h"
#include "tools/lab/explain/sentences.h"
#include "tools/lab/report/json_figures.h"
#include "tools/lab/report/json_positions.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/Support/Path.h>

namespace funarg::lab {
namespace {

using Formatter = std::string (*)(uint64_t);
constexpr Formatter asCount = formatCount;

struct Figure {
  const char *title, *key;
  uint64_t LineCost::* member;
  Formatter format;
};

constexpr Figure lineFigures[] = {{"closure bytes", "closure_bytes", &LineCost::closureBytes, formatBytes},
                                  {"data bytes", "data_bytes", &LineCost::dataBytes, formatBytes},
                                  {"retained", "retained_bytes", &LineCost::retainedBytes, formatBytes},
                                  {"indirect calls", "indirect_calls", &LineCost::indirectCalls, asCount}};

Cell changeCell(uint64_t before, uint64_t after, Formatter format) {
  if (before == after) return {"same", Tone::Faint};
  return after < before ? Cell{"-" + format(before - after), Tone::Good}
                        : Cell{"+" + format(after - before), Tone::Bad};
}

Table totalsOf(const Result& before, const Result& after) {
  Table table{{after.strategy, "old", "new", "change"},
              {{{"time"},
                {formatTime(before.time.median)},
                {formatTime(after.time.median)},
                ratioCell(after.ratio, after.hasInterval())}}};
  const auto add = [&](const char* title, Formatter format, llvm::function_ref<uint64_t(const Result&)> figureOf) {
    table.rows.push_back({{title},
                          {format(figureOf(before))},
                          {format(figureOf(after))},
                          changeCell(figureOf(before), figureOf(after), format)});
  };
  add("closures", asCount, [](const Result& each) { return each.profile.closureAllocations().objects; });
  add("closure bytes", formatBytes, [](const Result& each) { return each.profile.closureAllocations().bytes; });
  add("all bytes", formatBytes, [](const Result& each) { return each.profile.allAllocations().bytes; });
  add("peak live", formatBytes, [](const Result& each) { return each.peakLiveBytes; });
  add("indirect calls", asCount, [](const Result& each) { return each.profile.indirectCallCount(); });
  return table;
}

std::string numberOf(const ir::Sources& sources, uint32_t line) {
  const ir::Sources::Place place = sources.locate({line, 1});
  return (sources.needsFileNames() ? llvm::sys::path::filename(place.file).str() + ":" : "") +
         std::to_string(place.where.line);
}

/// "12 | text" by the new numbers, with `+` or `-` for a line that only one version has.
std::string labelOf(const Difference& difference, const ChangedLine& line) {
  constexpr size_t mostBytes = 56;
  llvm::StringRef text = llvm::StringRef(line.text).trim();
  const bool isCut = text.size() > mostBytes;
  if (isCut) text = text.take_front(mostBytes).rsplit(' ').first;
  std::string label = validUtf8(text) + (isCut ? " ..." : "");
  std::ranges::replace(label, '\t', ' ');
  const auto [before, after] = line.numbers;
  if (after) return numberOf(difference.after.sources, after) + (before ? " | " : " + ") + label;
  return before ? numberOf(difference.before.sources, before) + " - " + label : label;
}

Table linesOf(const Difference& difference) {
  Table table{{"line"}};
  for (const ChangedLine& line : difference.lines) table.rows.push_back({{labelOf(difference, line)}});
  for (const Figure& figure : lineFigures) {
    const auto differs = [&](const ChangedLine& line) {
      return line.before.*figure.member != line.after.*figure.member;
    };
    if (llvm::none_of(difference.lines, differs)) continue;
    table.header.emplace_back(figure.title);
    for (const auto [line, row] : llvm::zip_equal(difference.lines, table.rows))
      row.push_back(changeCell(line.before.*figure.member, line.after.*figure.member, figure.format));
  }
  return table;
}

/// Paths hold line numbers, which a change moves, so they go by their ends.
void noteReferencesOnlyIn(const Version& own, const Version& other, const char* label,
                          std::vector<std::string>& notes) {
  for (const HiddenReference& reference : own.hiddenReferences)
    if (llvm::none_of(other.hiddenReferences, [&](const HiddenReference& each) {
          return each.path.front() == reference.path.front() && each.path.back() == reference.path.back();
        }))
      notes.push_back(label + describe(reference));
}

std::string verdictOn(const Difference& difference) {
  if (difference.hasSameOutput) return "Both printed the same output.";
  if (!difference.excuse) return "The outputs differ.";
  return std::string("The outputs differ, perhaps only because the program reads a ") +
         (difference.excuse == Excuse::Clock ? "clock." : "memory counter.");
}

void writeVersion(llvm::json::OStream& json, const Version& version) {
  const Result& result = version.result;
  writeFileNames(json, version.sources);
  json.attribute("exit_status", result.outcome.exitStatus);
  writeTime(json, result.time, result.samples);
  json.attribute("closure_objects", result.profile.closureAllocations().objects);
  json.attribute("closure_bytes", result.profile.closureAllocations().bytes);
  json.attribute("all_bytes", result.profile.allAllocations().bytes);
  json.attribute("peak_live_bytes", result.peakLiveBytes);
  json.attribute("indirect_calls", result.profile.indirectCallCount());
}

void writeLine(llvm::json::OStream& json, const Difference& difference, const ChangedLine& line) {
  const auto writeSide = [&](const char* key, const Version& version, uint32_t number, const LineCost& cost) {
    if (!number && line.numbers != LinePair{}) return json.attribute(key, nullptr);
    json.attributeObject(key, [&] {
      writeFileAndLine(json, version.sources, {number, 1});
      for (const Figure& figure : lineFigures) json.attribute(figure.key, cost.*figure.member);
    });
  };
  json.attribute("text", line.text);
  writeSide("old", difference.before, line.numbers.before, line.before);
  writeSide("new", difference.after, line.numbers.after, line.after);
}

} // namespace

Outline outline(const Difference& difference) {
  Section section{.title = difference.before.sources.name() + " → " + difference.after.sources.name(),
                  .tables = {totalsOf(difference.before.result, difference.after.result)},
                  .verdict = verdictOn(difference)};
  if (difference.lines.empty())
    section.notes.emplace_back("No line costs more or less than before.");
  else
    section.tables.push_back(linesOf(difference));
  noteReferencesOnlyIn(difference.before, difference.after, "No longer held: ", section.notes);
  noteReferencesOnlyIn(difference.after, difference.before, "Now held: ", section.notes);
  if (!difference.whoseFigures.empty()) section.notes.push_back(difference.whoseFigures);
  return {section};
}

void writeJson(llvm::raw_ostream& out, const Difference& difference) {
  llvm::json::OStream json(out, /*IndentSize=*/2);
  json.object([&] {
    writeSchemaAndMachine(json, difference.machine);
    json.attribute("strategy", validUtf8(difference.after.result.strategy));
    json.attribute("outputs", nameOf(difference.hasSameOutput ? Agreement::Same : Agreement::Different));
    json.attributeObject("old", [&] { writeVersion(json, difference.before); });
    json.attributeObject("new", [&] { writeVersion(json, difference.after); });
    writeRatio(json, difference.after.result.ratio);
    json.attributeArray("lines", [&] {
      for (const ChangedLine& line : difference.lines) json.object([&] { writeLine(json, difference, line); });
    });
  });
  out << '\n';
}

} // namespace funarg::lab
