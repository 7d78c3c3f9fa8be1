#include "strategies/conversion/cells.h"

#include "ir/traverse.h"
#include "strategies/wording.h"

namespace funarg::strategies {

using namespace ir;

void freezeVariables(Module& module, const ScopeTree& tree, const std::map<VarId, Placement>& copied,
                     Journal& journal) {
  const auto hasCell = [&](VarId var) { return tree.variable(var).isAssigned && copied.contains(var); };
  const auto declare = [&](Stmt& stmt) {
    Variable& variable = module.variables[stmt.result];
    variable.isMutable = false;
    if (!hasCell(stmt.result)) return;
    variable.type = module.types.add(RecordType{
        .name = "Cell_" + variable.name, .fields = {{variable.name, variable.type}}, .kind = ObjectKind::Cell});
    stmt.op = New{{stmt.as<Copy>()->value}, copied.at(stmt.result)};
    if (variable.where) stmt.where = variable.where;
    journal.remark(stmt.where, listNames(module, stmt.result) + " lives in a cell: it is both captured and assigned");
  };

  for (Function& function : module.functions) {
    walk(function.body, [&](Stmt& stmt) {
      if (stmt.as<Copy>() && copied.contains(stmt.result))
        declare(stmt);
      else if (const auto* read = stmt.as<Read>(); read && copied.contains(read->var))
        stmt.op = hasCell(read->var) ? Op(GetField{read->var, 0}) : Op(Copy{read->var});
      else if (const auto* assign = stmt.as<Assign>(); assign && hasCell(assign->var))
        stmt.op = SetField{assign->var, 0, assign->value};
    });
  }
}

} // namespace funarg::strategies
