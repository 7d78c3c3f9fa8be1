#include "ir/editing.h"

#include "ir/traverse.h"

#include <llvm/ADT/SetVector.h>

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
      if (auto* read = stmt.as<Read>()) read->var = variables.at(read->var);
      if (auto* assign = stmt.as<Assign>()) assign->var = variables.at(assign->var);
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
  llvm::SetVector<uint32_t> found;
  found.insert(module.entry.index);
  for (size_t next = 0; next < found.size(); ++next)
    walk(module.functions[FuncId{found[next]}].body, [&](Stmt& stmt) {
      if (const FuncId* named = functionOf(stmt.op)) found.insert(named->index);
    });
  auto reachable = found.takeVector();
  std::ranges::sort(reachable);
  Table<FuncId, Function> kept;
  std::vector<FuncId> renumbered(module.functions.size());
  for (const uint32_t index : reachable) renumbered[index] = kept.add(std::move(module.functions[FuncId{index}]));
  for (Function& function : kept)
    walk(function.body, [&](Stmt& stmt) {
      if (FuncId* named = functionOf(stmt.op)) *named = renumbered[named->index];
    });
  module.functions = std::move(kept);
  module.entry = renumbered[module.entry.index];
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
