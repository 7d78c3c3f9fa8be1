#include "ir/units.h"

#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

#include <unordered_map>

namespace funarg::ir {
namespace {

uint32_t fileOf(const Module& module, Origin where) {
  if (where.isLibrary()) return module.firstLines.size() + 1;
  return std::max<size_t>(llvm::upper_bound(module.firstLines, where.line) - module.firstLines.begin(), 1) - 1;
}

/// Finds the entities that are used in two units.
template <class Key> class Sharing {
public:
  void use(Key key, uint32_t unit) {
    if (firstUsers_.try_emplace(key, unit).first->second != unit) shared.insert(key);
  }
  bool isUsedOutside(Key key, uint32_t unit) const {
    return shared.contains(key) || (firstUsers_.contains(key) && firstUsers_.at(key) != unit);
  }

  std::unordered_set<Key> shared;

private:
  std::unordered_map<Key, uint32_t> firstUsers_;
};

} // namespace

void divide(Module& module, Unit unit) {
  if (unit == Unit::Program) return;
  std::map<OriginId, uint32_t> units;
  for (const Function& function : module.functions)
    units.try_emplace(function.where.id, unit == Unit::File ? fileOf(module, function.where) : units.size());
  for (const Function& function : module.functions) {
    const uint32_t own = units.at(function.where.id);
    // The entry function sets the globals of every file.
    walk(function.body, [&](const Stmt& stmt) {
      units.try_emplace(stmt.where.id, unit == Unit::File && stmt.where ? fileOf(module, stmt.where) : own);
    });
  }
  if (llvm::any_of(units, [&](const auto& entry) { return entry.second != units.begin()->second; }))
    module.units = std::move(units);
}

Exports::Exports(const Module& module) {
  if (!module.isDivided()) return;
  Sharing<FuncId> functionUses;
  Sharing<GlobalId> globalUses;
  Sharing<TypeId> typeUses;
  Sharing<SelectorId> selectorUses;
  for (const FuncId id : module.functions.ids()) {
    const uint32_t unit = module.unitOf(id);
    functionUses.use(id, unit);
    walkBlocks(module.functions[id].body, [&](const Block& block) {
      for (const VarId param : block.params) typeUses.use(module.typeOf(param), unit);
      for (const Stmt& stmt : block.stmts) {
        typeUses.use(module.typeOf(stmt.result), unit);
        if (const FuncId* function = functionOf(stmt.op)) functionUses.use(*function, unit);
        if (const GlobalId* global = globalOf(stmt.op)) globalUses.use(*global, unit);
        if (const auto* call = stmt.as<Invoke>()) selectorUses.use(call->selector, unit);
      }
    });
  }
  functions = std::move(functionUses.shared);
  globals = std::move(globalUses.shared);
  types = std::move(typeUses.shared);
  for (const Class& each : module.classes)
    for (const auto& [selector, method] : each.methods)
      if (selectorUses.isUsedOutside(selector, module.unitOf(method))) functions.insert(method);
}

} // namespace funarg::ir
