#include "tools/lab/explain/sentences.h"

#include "tools/lab/explain/vocabulary.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {

std::string describe(const Advice& advice) {
  return advice.text + (advice.savedBytes ? "; saves " + formatBytes(*advice.savedBytes) : "");
}

std::string describe(const HiddenReference& reference) {
  return llvm::join(reference.path, " → ") + ": " + formatBytes(reference.bytes) +
         (reference.count > 1 ? ", over " + formatCount(reference.count, "such path") : "");
}

std::string describe(const Cycle& cycle) {
  return llvm::join(cycle.path, " → ") + ": " + formatBytes(cycle.bytes) +
         (cycle.count > 1 ? ", over " + formatCount(cycle.count, "such cycle") : "");
}

std::string describeUnused(const HiddenReference& reference, const ir::Sources& sources) {
  if (reference.unusedVariable.empty()) return "";
  return reference.unusedBy + " never uses `" + reference.unusedVariable + "`" +
         (reference.unusedFrom ? " after " + sources.describeLine(reference.unusedFrom) : "");
}

std::string describe(const EnvironmentField& field, const ir::Sources& sources) {
  return llvm::formatv("{0,7}  {1}: {2}", field.bytes == openSize ? "? B" : formatBytes(field.bytes), field.name,
                       atLine(field.type, sources, field.linksTo));
}

std::vector<std::string> linesOf(const Change& change) {
  size_t indentation = std::string::npos;
  for (const std::string& line : llvm::concat<const std::string>(change.before, change.after))
    indentation = std::min(indentation, line.find_first_not_of(" \t"));
  std::vector<std::string> lines;
  const auto add = [&](const char* sign, llvm::StringRef line) {
    std::ranges::replace(lines.emplace_back(sign + line.substr(indentation).str()), '\t', ' ');
  };
  for (const std::string& line : change.before) add("- ", line);
  for (const std::string& line : change.after) add("+ ", line);
  return lines;
}

} // namespace funarg::lab
