#include "ir/editing.h"

#include "ir/reachability.h"
#include "ir/traverse.h"

#include <algorithm>
#include <unordered_map>

namespace funarg::ir {

Block cloneBody(Module& module, const Block& body) {
  std::unordered_map<VarId, VarId> variables;
  std::unordered_map<LabelId, LabelId> labels;
  const auto rebind = [&](VarId& var) {
    var = variables.emplace(var, module.variables.add(module.variables[var])).first->second;
  };
  Block copy = body;
  // A block is visited before those within it, so every binding is renamed before its uses.
  walkBlocks(copy, [&](Block& block) {
    std::ranges::for_each(block.params, rebind);
    for (Stmt& stmt : block.stmts) {
      rebind(stmt.result);
      if (LabelId* label = labelOf(stmt.op); label && *label)
        *label = labels.emplace(*label, module.newLabel()).first->second;
      if (VarId* var = variableOf(stmt.op)) *var = variables.at(*var);
    }
    if (auto* jump = std::get_if<Break>(&block.exit)) jump->label = labels.at(jump->label);
    if (auto* jump = std::get_if<Continue>(&block.exit)) jump->label = labels.at(jump->label);
  });
  walkOperands(copy, [&](Atom& operand) {
    if (operand.var()) operand = variables.at(operand.var());
  });
  return copy;
}

void removeUnreachableFunctions(Module& module) {
  if (!module.entry) return;
  const Reachable reachable = findReachable(module);
  Table<FuncId, Function> kept;
  std::vector<FuncId> renumbered(module.functions.size());
  for (const FuncId id : reachable.functions) renumbered[id.index] = kept.add(std::move(module.functions[id]));
  for (Function& function : kept)
    walk(function.body, [&](Stmt& stmt) {
      if (FuncId* named = functionOf(stmt.op)) *named = renumbered[named->index];
    });
  for (const ClassId id : module.classes.ids()) {
    std::map<SelectorId, FuncId>& methods = module.classes[id].methods;
    std::erase_if(methods, [&](const auto& entry) { return !reachable.hasMethod(id, entry.first); });
    for (auto& [selector, method] : methods) method = renumbered[method.index];
  }
  module.functions = std::move(kept);
  module.entry = renumbered[module.entry.index];
}

void emptyBody(Function& function) {
  function.body.stmts.clear();
  function.body.exit = Unreachable{};
}

bool hasCodeBy(const Module& module, Author author) {
  bool found = false;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) { found |= stmt.where.author == author; });
  return found;
}

size_t sizeOf(const Block& block) {
  size_t size = 0;
  walkBlocks(block, [&](const Block& each) { size += each.stmts.size(); });
  return size;
}

} // namespace funarg::ir
