#include "strategies/simplify/scalar_replacement.h"

#include "ir/builder.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"

namespace funarg::strategies {

using namespace ir;

void replaceLocalObjects(Module& module, Block& body) {
  UseCounts otherUses = countUses(body);
  walk(body, [&](const Stmt& stmt) {
    if (const auto* load = stmt.as<GetField>()) --otherUses[load->object.var()];
    if (const auto* store = stmt.as<SetField>()) --otherUses[store->object.var()];
  });

  std::unordered_map<VarId, std::vector<VarId>> fieldsOf;
  rewrite(module, body, [&](Stmt& stmt, Builder& builder) {
    if (const auto* made = stmt.as<New>(); made && otherUses[stmt.result] == 0) {
      std::vector<VarId>& fields = fieldsOf[stmt.result];
      for (const Atom& value : made->fields)
        fields.push_back(builder.declare(value, module.variables[stmt.result].name));
      return true;
    }
    if (const auto* load = stmt.as<GetField>(); load && fieldsOf.contains(load->object.var()))
      stmt.op = Read{fieldsOf[load->object.var()][load->field]};
    if (const auto* store = stmt.as<SetField>(); store && fieldsOf.contains(store->object.var()))
      stmt.op = Assign{fieldsOf[store->object.var()][store->field], store->value};
    return false;
  });
}

} // namespace funarg::strategies
