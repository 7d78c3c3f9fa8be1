#include "frontend/csharp/model/method_names.h"

namespace funarg::frontend::csharp {
namespace {

std::string pathOf(const TypeSymbol& symbol) {
  std::string outer = symbol.outer ? pathOf(*symbol.outer) : symbol.namespaceName;
  return outer.empty() ? symbol.name : std::move(outer) + "." + symbol.name;
}

/// An accessor goes by its property's name.
const std::string& writtenNameOf(const Function& function) {
  const bool isAccessor = function.kind == FunctionKind::Method && !function.memberName.empty() &&
                          function.name.ends_with("_" + function.memberName);
  return isAccessor ? function.memberName : function.name;
}

std::string pathOf(const Function& function) {
  if (function.isAnonymous()) return pathOf(*function.parent);
  return (function.parent ? pathOf(*function.parent) : pathOf(*function.owner)) + "." + writtenNameOf(function);
}

std::string titleOf(const Function& function) {
  if (function.kind == FunctionKind::Constructor) return "the constructor of " + function.owner->name;
  if (function.kind == FunctionKind::StaticConstructor) return "the static constructor of " + function.owner->name;
  return function.name == "get_Item" || function.name == "set_Item" ? "the indexer of " + function.owner->name
                                                                    : writtenNameOf(function);
}

} // namespace

std::optional<std::string> runtimeNameOf(const Function& function) {
  if (function.parent || function.owner->isHidden || function.explicitInterface) return std::nullopt;
  return function.name;
}

ir::DeclaredFunction declarationOf(const Function& function) {
  return {pathOf(function), titleOf(function), function.kind == FunctionKind::StaticConstructor, function.isIterator()};
}

} // namespace funarg::frontend::csharp
