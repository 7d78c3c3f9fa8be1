#include "strategies/support/editing.h"

#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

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
  std::vector<uint32_t> reachable = postOrder(findReferences(module), module.entry.index);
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

size_t sizeOf(const Block& block) {
  size_t size = 0;
  walkBlocks(block, [&](const Block& each) { size += each.stmts.size(); });
  return size;
}

} // namespace funarg::strategies
