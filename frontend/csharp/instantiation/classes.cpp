#include "frontend/csharp/instantiation/classes.h"

#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"
#include "ir/traverse.h"
#include "ir/visit.h"

namespace funarg::frontend::csharp {

const Type* boxClassOf(Program& program, const Type* type) {
  if (type->is(TypeKind::Delegate)) return program.libraryType("DelegateBox", {type});
  if (type->is(TypeKind::Enum)) return program.libraryType("EnumBox", {type});
  return type->isValue() ? program.libraryType("ValueBox", {type}) : nullptr;
}

void Classes::add(const Type* type) {
  if (made_.contains(type)) return;
  std::set<SubtypeKey> keys = keysAsSubtype(type);
  if (type->is(TypeKind::Delegate)) keys.merge(keysAsSubtype(boxClassOf(program_, type)));
  bool isExposed = false;
  for (const SubtypeKey& key : keys) {
    madeByKey_[key].push_back(type);
    isExposed |= llvm::any_of(exposedByKey_[key], [&](const Type* known) { return isInstance(type, known); });
  }
  made_[type] = isExposed;
}

/// In the order in which they were made.
Types Classes::madeSubtypesOf(const Type* known) {
  Types found;
  for (const Type* exact : madeByKey_[keyAsSupertype(known)])
    if (isInstance(exact, known)) found.push_back(exact);
  return found;
}

void Classes::exposeExactly(const Type* type) {
  add(type);
  exposedCount_ += !std::exchange(made_[type], true);
}

void Classes::noteAllocation(ir::VarId object, const Type* type) {
  allocations_[object] = type;
  add(type);
}

void Classes::expose(const Type* type) {
  if (!exposed_.insert(type)) return;
  exposedByKey_[keyAsSupertype(type)].push_back(type);
  if (type == program_.stringType) add(type);
  for (const Type* exact : madeSubtypesOf(type)) exposeExactly(exact);
}

void Classes::noteTarget(const Type* type) {
  if (holdsAnyLayout(type) || type->is(TypeKind::Delegate)) return;
  targets_.insert(type);
  if (exposesTargets_) expose(type);
}

void Classes::exposeTargets() {
  exposesTargets_ = true;
  for (const Type* type : targets_) expose(type);
}

bool Classes::isInstance(const Type* exact, const Type* wanted) {
  if (exact == wanted) return true;
  if (wanted->isValue()) return false;
  const auto [entry, isNew] = instances_.try_emplace({exact, wanted});
  if (isNew) {
    const Type* box = exact->is(TypeKind::Delegate) ? boxClassOf(program_, exact) : nullptr;
    entry->second = isSubtype(exact, wanted) || (box && isSubtype(box, wanted));
  }
  return entry->second;
}

Types Classes::instancesOf(const Type* known) {
  Types found = madeSubtypesOf(known);
  if (holdsAnyLayout(known)) llvm::erase_if(found, [&](const Type* exact) { return !made_[exact]; });
  return found;
}

void Classes::applyTo(ir::Module& module) {
  std::map<const Type*, ir::ClassId> ids;
  std::set<const Type*> tested;
  for (const Test& test : llvm::make_second_range(tests_))
    if (!holdsAnyLayout(test.known))
      for (const Type* exact : madeSubtypesOf(test.known)) tested.insert(exact);
  for (const auto& [type, isExposed] : made_)
    if (isExposed || tested.contains(type) || methods_.contains(type))
      ids[type] = module.classes.add({nameOf(type), methods_[type]});
  const auto idOf = [&](const Type* type) { return ids.contains(type) ? ids.at(type) : ir::ClassId{}; };
  module.textClass = idOf(program_.stringType);

  const auto classesFor = [&](const Test& test) {
    if (test.isExact) return idOf(test.wanted) ? std::vector{idOf(test.wanted)} : std::vector<ir::ClassId>{};
    std::vector<ir::ClassId> classes;
    for (const Type* exact : madeSubtypesOf(test.wanted))
      if (isInstance(exact, test.known) && (made_[exact] || !holdsAnyLayout(test.known)))
        classes.push_back(idOf(exact));
    return classes;
  };
  for (ir::Function& function : module.functions)
    ir::walk(function.body, [&](ir::Stmt& stmt) {
      if (auto* test = stmt.as<ir::IsInstance>()) test->classes = classesFor(tests_.at(stmt.result));
      const auto made = allocations_.find(stmt.result);
      if (made == allocations_.end()) return;
      ir::dispatch(stmt.op, [&](auto& node) {
        if constexpr (requires { node.ofClass; }) node.ofClass = idOf(made->second);
      });
    });
}

} // namespace funarg::frontend::csharp
