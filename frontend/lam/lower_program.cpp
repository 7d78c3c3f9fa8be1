// Builds the entry function, which sets the globals in order and calls `main`, and lowers all that it reaches.
#include "frontend/lam/lowering.h"
#include "ir/predicates.h"
#include "ir/traverse.h"

#include <algorithm>

namespace funarg::frontend::lam {

void ProgramLowering::run() {
  module.defaultLayout = program_.layout;
  module.promisesTailCalls = program_.promisesTailCalls;
  module.types.functionsAreFat = program_.functionsAreFat;
  module.isCounted = program_.isCounted;
  if (!program_.entry) return;
  TypeMap typeMap;
  for (const GlobalDecl& global : program_.globals)
    module.globals.add(
        {std::string(global.name.text), instances.typeOf(global.type, typeMap, global.name.where), global.name.where});
  lowerClasses();
  lowerEntry(*program_.entry);
  markTailCalls();
}

void ProgramLowering::lowerClasses() {
  TypeMap typeMap;
  for (const SelectorDecl& selector : program_.selectors)
    module.selectors.add(
        {std::string(selector.name.text), instances.typeOf(selector.type, typeMap, selector.name.where)});
  for (const ClassDecl& declaration : program_.classes) {
    ir::Class made{std::string(declaration.name.text)};
    for (const auto& [selector, code] : declaration.methods)
      made.methods[selector.declaration->id] = instances.functionOf(code.use, typeMap, code.name.where);
    module.classes.add(std::move(made));
  }
  module.textClass = program_.textClass;
}

// The functions that a global's value reaches are lowered before the next global's, so each function is lowered at the
// earliest moment at which it could run, and that says which globals it might find unset.
void ProgramLowering::lowerEntry(const FunctionDecl& main) {
  const Origin where = main.name.where;
  const size_t count = program_.globals.size();
  BodyLowering lowering(*this, TypeMap());
  ir::FuncId mainId;
  bool givesResult = false;
  ir::Block body = lowering.makeBlock(where, [&] {
    for (const GlobalDecl& global : program_.globals) {
      if (!global.value) continue;
      settingGlobal_ = global.index;
      nextRunningCode_ = std::max(nextRunningCode_, settingGlobal_);
      while (nextRunningCode_ < count && !program_.globals[nextRunningCode_].runsCode) ++nextRunningCode_;
      const ir::Atom value = lowering.lower(*global.value);
      lowerPendingFunctions();
      lowering.emit(ir::unitType, ir::SetGlobal{idOf(global), value}, global.name.where);
      if (const auto flag = flags_.find(&global); flag != flags_.end())
        lowering.emit(ir::unitType, ir::SetGlobal{flag->second, ir::Atom::ofBool(true)}, global.name.where);
    }
    settingGlobal_ = nextRunningCode_ = count;
    TypeMap typeMap;
    mainId = instances.functionOf({&main}, typeMap, where);
    lowerPendingFunctions();
    const ir::TypeId type = module.functions[mainId].result;
    givesResult = type == ir::unitType || type == ir::int32Type;
    const ir::VarId result = lowering.emit(type, ir::Call{mainId}, where);
    return givesResult ? ir::Atom(result) : ir::Atom();
  });

  const bool setsGlobals = std::ranges::any_of(program_.globals, [](const GlobalDecl& global) { return global.value; });
  const ir::TypeId result = givesResult ? module.functions[mainId].result : ir::unitType;
  module.entry = givesResult && !setsGlobals ? mainId : module.functions.add({"start", result, std::move(body), where});
}

void ProgramLowering::lowerPendingFunctions() {
  while (std::optional<Instances::Pending> next = instances.takePending())
    module.functions[next->id].body =
        BodyLowering(*this, std::move(next->typeMap)).lowerCode(next->declaration->code, next->declaration->type);
}

ir::GlobalId ProgramLowering::flagIfMaybeUnset(const GlobalDecl& global, bool isInFunction) {
  if (!global.value || global.index < (isInFunction ? nextRunningCode_ : settingGlobal_)) return {};
  const auto [entry, isNew] = flags_.try_emplace(&global);
  if (isNew) entry->second = module.globals.add({std::string(global.name.text) + "_is_set", ir::boolType});
  return entry->second;
}

void ProgramLowering::markTailCalls() {
  for (ir::Function& function : module.functions) {
    ir::markTailCalls(module, function.body);
    if (plainCalls.empty()) continue;
    ir::walk(function.body, [&](ir::Stmt& stmt) {
      if (plainCalls.contains(stmt.result)) *ir::tailFlagOf(stmt.op) = false;
    });
  }
}

Origin ProgramLowering::scopeAt(Origin where, unsigned depth) {
  ir::OriginId& id = scopeOrigins_[{where.id, depth}];
  if (!id) id = newOrigin();
  return {where, id, where.author};
}

/// A dump has only positions, so here marks that are alike come to stand for one origin again.
void ProgramLowering::applySites() {
  if (sites.empty()) return;
  std::map<Origin, ir::OriginId> ids;
  for (auto& [result, site] : sites) {
    ir::OriginId& id = ids[site];
    site.id = id ? id : id = newOrigin();
  }
  for (ir::Function& function : module.functions) {
    ir::walk(function.body, [&](ir::Stmt& stmt) {
      if (const auto site = sites.find(stmt.result); site != sites.end()) stmt.where = site->second;
    });
    ir::walk(function.body, [&](const ir::Stmt& stmt) {
      const auto isItsLoop = [&](const ir::Stmt& inner) { return isLoop(inner) && inner.where.id == stmt.where.id; };
      if (const auto* scope = stmt.as<ir::Nested>(); scope && std::ranges::any_of(scope->body.stmts, isItsLoop))
        module.csharp.loopScopes.insert(scope->body.where.id);
    });
  }
}

} // namespace funarg::frontend::lam
