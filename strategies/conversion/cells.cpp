#include "strategies/conversion/cells.h"

#include "ir/traverse.h"

namespace funarg::strategies {

using namespace ir;

void freezeVariables(Module& module, const ScopeTree& tree, const std::map<VarId, Placement>& copied,
                     Journal& journal) {
  const auto hasCell = [&](VarId var) { return tree.variable(var).isAssigned && copied.contains(var); };
  const auto declare = [&](Stmt& stmt) {
    Variable& variable = module.variables[stmt.result];
    variable.isMutable = false;
    if (!hasCell(stmt.result)) return;
    variable.type = module.types.add(RecordType{.name = "Cell_" + variable.name,
                                                .fields = {{variable.name, variable.type, variable.where}},
                                                .kind = ObjectKind::Cell,
                                                .where = variable.where});
    stmt.op = New{{stmt.as<Copy>()->value}, copied.at(stmt.result)};
    if (variable.where.id) stmt.where = variable.where;
    journal.record(stmt.where, MovedToCell{variable.name});
  };

  for (Function& function : module.functions) {
    walk(function.body, [&](Stmt& stmt) {
      if (stmt.as<Copy>() && copied.contains(stmt.result))
        declare(stmt);
      else if (const auto* read = stmt.as<Read>(); read && copied.contains(read->var))
        stmt.op = hasCell(read->var) ? Op(GetField{read->var, 0}) : Op(Copy{read->var});
      else if (const auto* assign = stmt.as<Assign>(); assign && hasCell(assign->var))
        stmt.op = SetField{assign->var, 0, assign->value};
      else if (const auto* address = stmt.as<VariableAddress>(); address && hasCell(address->var))
        stmt.op = FieldAddress{address->var, 0};
    });
  }
}

void freezeCaptures(Module& module, const ScopeTree& tree, Journal& journal) {
  std::map<VarId, Placement> captured;
  for (const Scope& scope : tree.scopes())
    for (const VarId var : scope.captured) captured[var] = Placement::Heap;
  freezeVariables(module, tree, captured, journal);
}

bool isCell(const Module& module, VarId var) {
  const auto* record = module.types.as<RecordType>(module.typeOf(var));
  return record && record->kind == ObjectKind::Cell;
}

} // namespace funarg::strategies
