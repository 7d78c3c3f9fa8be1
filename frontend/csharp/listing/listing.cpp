#include "frontend/csharp/listing/listing.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {

void GeneratedMembers::addTo(const std::string& heading, const std::string& member) {
  std::vector<std::string>& members = types_[heading];
  if (!llvm::is_contained(members, member)) members.push_back(member);
}

std::string GeneratedMembers::cacheFor(const std::string& delegateType, const std::string& method,
                                       const std::string& name) {
  const std::string fresh = "<" + std::to_string(caches_.size()) + ">__" + name;
  const std::string& field = caches_.try_emplace({delegateType, method}, fresh).first->second;
  addTo("private static class <>O", "public static " + delegateType + " " + field + ";");
  return "<>O." + field;
}

std::string GeneratedMembers::print() const {
  std::vector<std::string> members;
  for (const auto& [heading, own] : types_)
    members.push_back(heading + "\n{" + reindent("\n" + llvm::join(own, "\n"), "", indentStep) + "\n}");
  llvm::append_range(members, methods_);
  return llvm::join(members, "\n\n");
}

std::string reindent(llvm::StringRef text, llvm::StringRef removed, llvm::StringRef added) {
  std::vector<std::string> lines;
  bool mayBeInString = false;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    const bool keepsItsPlace = lines.empty() || mayBeInString || line.trim().empty();
    if (!keepsItsPlace) line.consume_front(removed);
    lines.push_back((keepsItsPlace ? "" : added.str()) + line.str());
    mayBeInString |= (line.contains("@\"") || line.contains("@$\"")) && line.count('"') % 2 == 1;
  }
  return llvm::join(lines, "\n");
}

} // namespace funarg::frontend::csharp
