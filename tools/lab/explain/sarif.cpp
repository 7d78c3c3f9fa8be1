// Writes an explanation's findings as SARIF 2.1.0, for code review and editors.
#include "tools/lab/explain/sentences.h"
#include "tools/lab/measure/results.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace funarg::lab {
namespace {

namespace json = llvm::json;

struct Rule {
  const char *id, *description;
};

constexpr Rule closureRule{"closure-allocation", "A closure or a delegate is made each time that this is evaluated."},
    environmentRule{"environment-allocation", "Captured variables are moved to an object on the heap."},
    referenceRule{"hidden-reference", "A closure or a state machine keeps data alive that it does not use."},
    mistakeRule{"likely-mistake", "A lambda probably does not do what it was meant to."};

std::string uriOf(llvm::StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (const char letter : path)
    uri += llvm::isAlnum(letter) || llvm::StringRef("/-._~").contains(letter)
               ? std::string{letter}
               : "%" + llvm::toHex(llvm::StringRef(&letter, 1));
  return uri;
}

/// In a SARIF message, braces make a placeholder and brackets a link.
json::Object messageOf(const std::string& text) {
  std::string escaped;
  for (const char letter : validUtf8(text)) {
    if (letter == '{' || letter == '}') escaped += letter;
    if (letter == '[' || letter == ']' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return json::Object{{"text", escaped}};
}

json::Object resultOf(const Rule& rule, const char* level, const ir::Sources::Place& place, const std::string& text) {
  json::Object location{{"artifactLocation", json::Object{{"uri", uriOf(place.file)}}},
                        {"region", json::Object{{"startLine", place.where.line}, {"startColumn", place.where.column}}}};
  return json::Object{{"ruleId", rule.id},
                      {"level", level},
                      {"message", messageOf(text)},
                      {"locations", json::Array{json::Object{{"physicalLocation", std::move(location)}}}}};
}

/// Null for an item that costs nothing, or only once.
const Rule* ruleFor(const Item& item, bool isCounted) {
  if (!item.residences.contains(Residence::Heap) || (isCounted ? item.cost.objects < 2 : item.isCached)) return nullptr;
  if (item.kind <= ItemKind::Closure) return &closureRule;
  return item.kind == ItemKind::Cell || (item.kind == ItemKind::Environment && !item.layouts.empty()) ? &environmentRule
                                                                                                      : nullptr;
}

std::string textOf(const Item& item, bool isCounted) {
  strategies::Names held;
  for (const Capture& capture : item.captures) held.push_back(capture.name);
  if (!item.layouts.empty())
    for (const EnvironmentField& field : item.layouts.front().first) held.push_back(field.name);
  std::string text = item.title + " allocates";
  if (isCounted) text += " " + formatBytes(item.cost.bytes) + " in " + formatCount(item.cost.objects, "object");
  if (!held.empty()) text += "; it holds " + strategies::listNames(held);
  for (const std::string& caveat : item.caveats) text += ". Note: " + caveat;
  for (const Advice& advice : item.advice)
    if (!advice.isWarning()) text += ". Advice: " + describe(advice);
  return text + ".";
}

json::Object fixOf(const ir::Sources& sources, const Advice& advice) {
  std::map<llvm::StringRef, json::Array> byFile;
  for (const ir::Edit& edit : advice.edits) {
    const ir::Sources::Place begin = sources.locate(edit.begin), end = sources.locate(edit.end);
    json::Object region{{"startLine", begin.where.line},
                        {"startColumn", begin.where.column},
                        {"endLine", end.where.line},
                        {"endColumn", end.where.column}};
    byFile[begin.file].push_back(json::Object{{"deletedRegion", std::move(region)},
                                              {"insertedContent", json::Object{{"text", validUtf8(edit.text)}}}});
  }
  json::Array changes;
  for (auto& [file, replacements] : byFile)
    changes.push_back(json::Object{{"artifactLocation", json::Object{{"uri", uriOf(file)}}},
                                   {"replacements", std::move(replacements)}});
  return json::Object{{"description", messageOf(describe(advice))}, {"artifactChanges", std::move(changes)}};
}

void addResults(const Explanation& explanation, const Item& item, json::Array& results) {
  const ir::Sources::Place place = explanation.sources.locate(item.where);
  json::Array fixes;
  for (const Advice& advice : item.advice)
    if (!advice.edits.empty()) fixes.push_back(fixOf(explanation.sources, advice));
  const bool isCounted = explanation.hasCounts() && item.isReached;
  if (const Rule* rule = ruleFor(item, isCounted)) {
    json::Object result = resultOf(*rule, "note", place, textOf(item, isCounted));
    if (!fixes.empty()) result["fixes"] = std::move(fixes);
    results.push_back(std::move(result));
  }
  for (const Advice& advice : item.advice)
    if (advice.isWarning()) results.push_back(resultOf(mistakeRule, "warning", place, advice.text + "."));
}

json::Array resultsOf(const Explanation& explanation) {
  json::Array results;
  for (const ExplainedLine& line : explanation.lines)
    for (const Item& item : line.items)
      if (line.number) addResults(explanation, item, results);
  for (const HiddenReference& reference : explanation.hiddenReferences)
    if (reference.where && !reference.unusedVariable.empty())
      results.push_back(resultOf(referenceRule, "warning", explanation.sources.locate(reference.where),
                                 llvm::join(reference.path, " → ") + " keeps " + formatBytes(reference.bytes) +
                                     " alive, and " + reference.unusedBy + " has no use for `" +
                                     reference.unusedVariable + "`."));
  return results;
}

} // namespace

void writeSarif(llvm::raw_ostream& out, const Explanation& explanation) {
  json::Array rules;
  for (const Rule& rule : {closureRule, environmentRule, referenceRule, mistakeRule})
    rules.push_back(json::Object{{"id", rule.id}, {"shortDescription", json::Object{{"text", rule.description}}}});
  json::Object driver{{"name", "funarg"}, {"version", thisMachine().funarg}, {"rules", std::move(rules)}};
  json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"results", resultsOf(explanation)}};
  json::OStream(out, /*IndentSize=*/2).value(json::Object{{"version", "2.1.0"}, {"runs", json::Array{std::move(run)}}});
  out << '\n';
}

} // namespace funarg::lab
