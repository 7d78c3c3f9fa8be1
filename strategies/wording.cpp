#include "strategies/wording.h"

#include <algorithm>

namespace funarg::strategies {

std::string listNames(llvm::ArrayRef<std::string> names) {
  constexpr size_t mostShown = 6;
  const size_t shown = std::min(names.size(), mostShown);
  std::string text;
  for (size_t index = 0; index < shown; ++index) {
    if (index > 0) text += index + 1 == names.size() ? " and " : ", ";
    text += names[index].empty() ? "a temporary" : "`" + names[index] + "`";
  }
  return shown < names.size() ? text + " and " + std::to_string(names.size() - shown) + " more" : text;
}

std::string listNames(const ir::Module& module, llvm::ArrayRef<ir::VarId> variables) {
  std::vector<std::string> names;
  for (const ir::VarId var : variables) names.push_back(module.variables[var].name);
  return listNames(names);
}

} // namespace funarg::strategies
