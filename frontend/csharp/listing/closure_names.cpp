#include "frontend/csharp/listing/closure_names.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// The member's name in metadata.
std::string metadataNameOf(const Function& member) {
  const bool isAccessor = member.name.ends_with("_" + member.memberName);
  return member.memberName.empty() || isAccessor ? member.name : member.memberName;
}

} // namespace

std::string typeParametersOf(const Function* function) {
  std::vector<std::string> names;
  for (; function; function = function->parent)
    for (const TypeParameter* parameter : llvm::reverse(function->typeParameters)) names.push_back(parameter->name);
  return names.empty() ? "" : "<" + llvm::join(llvm::reverse(names), ", ") + ">";
}

ClosureNames::ClosureNames(const Function& member, size_t ordinal, const Inventory& inventory, const Origins& origins,
                           const ClosureLayout& layout) {
  std::map<ir::OriginId, const Variable*> variables;
  for (const Inventory::Mention& mention : inventory.mentions)
    if (const Variable* variable = mention.expr->variable()) variables[origins.idOf(variable)] = variable;

  const std::string prefix = std::to_string(ordinal) + "_";
  std::map<ir::OriginId, const NamedDisplayClass*> byScope{{{}, nullptr}};
  size_t links = 0;
  for (const Inventory::OpenedScope& opened : inventory.scopes) {
    const auto planned = layout.displayClasses.find(origins.idOf(opened.scope));
    if (planned == layout.displayClasses.end() || byScope.contains(planned->first)) continue;
    const ClosureLayout::DisplayClass& plan = planned->second;
    const std::string number = std::to_string(displayClasses_.size());
    NamedDisplayClass& named = displayClasses_.emplace_back(
        NamedDisplayClass{.opened = opened,
                          .type = "<>c__DisplayClass" + prefix + number + typeParametersOf(opened.owner),
                          .variable = "CS$<>8__locals" + number,
                          .parent = byScope[plan.parent],
                          .holdsThis = plan.holdsThis,
                          .isStruct = plan.isStruct});
    if (named.parent) named.parentField = "CS$<>8__locals" + std::to_string(++links);
    for (const ir::OriginId id : plan.variables)
      if (variables.contains(id)) homes_[named.fields.emplace_back(variables.at(id))] = &named;
    byScope[planned->first] = &named;
  }

  for (const auto [index, nested] : llvm::enumerate(inventory.functions)) {
    const Function& function = *nested.function;
    const ir::OriginId id = nested.value ? origins.idOf(nested.value) : origins.idOf(&function);
    const bool isStaticLocal = !nested.value && function.isStatic;
    if (!isStaticLocal && !layout.functions.contains(id)) continue;
    const ClosureLayout::Function plan = isStaticLocal ? ClosureLayout::Function{} : layout.functions.at(id);
    NamedFunction& named =
        functions_[&function] = {.nested = nested, .target = byScope[plan.target], .targetsThis = plan.targetsThis};
    const std::string suffix = (named.target ? "" : prefix) + std::to_string(index);
    named.method = "<" + metadataNameOf(member) + (nested.value ? ">b__" : ">g__" + function.name + "|") + suffix;
    if (nested.value && layout.cached.contains(id)) named.cache = "<>9__" + suffix;
    if (const std::string generic = typeParametersOf(&member); plan.hasSharedTarget)
      named.sharedTarget = generic.empty() ? "<>c" : "<>c__" + std::to_string(ordinal) + generic;
    for (const ir::OriginId scope : plan.structs) named.structs.push_back(byScope[scope]);
    std::erase(named.structs, nullptr);
  }
}

const NamedFunction* ClosureNames::find(const Function* function) const {
  const auto* const found = functions_.find(function);
  return found == functions_.end() ? nullptr : &found->second;
}

std::string ClosureNames::pathTo(const NamedDisplayClass& displayClass, const Function& user) const {
  const NamedFunction* function = find(&user);
  if (!function || displayClass.opened.owner == &user || displayClass.isStruct) return displayClass.variable;
  std::string path = "this";
  for (const NamedDisplayClass* here = function->target; here && here != &displayClass; here = here->parent)
    path += "." + here->parentField;
  return path;
}

std::string ClosureNames::pathToThis(const Function& user) const {
  const NamedFunction* function = find(&user);
  const NamedDisplayClass* holder = function ? function->target : nullptr;
  while (holder && !holder->holdsThis) holder = holder->parent;
  return holder ? pathTo(*holder, user) + ".<>4__this" : "this";
}

std::string ClosureNames::pathTo(const NamedFunction& function, const Function& user) const {
  if (function.target) return pathTo(*function.target, user) + "." + function.method;
  if (!function.sharedTarget.empty()) return function.sharedTarget + ".<>9." + function.method;
  return (function.targetsThis ? pathToThis(user) + "." : "") + function.method;
}

} // namespace funarg::frontend::csharp
