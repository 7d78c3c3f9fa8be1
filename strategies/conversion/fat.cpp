//   before: f -> [ code | a | b ]
//   after:  f = (code, -> [ a | b ])
// A call needs no load, and a function that captures nothing needs no object. Each place that holds a function takes
// two words. Only layouts change, so `Bind` and `Apply` stay, and ir/layout.h and the code generator do the rest.
#include "strategies/conversion/fat.h"

#include "ir/traverse.h"
#include "strategies/analysis/record_uses.h"

namespace funarg::strategies {

using namespace ir;

void makeFunctionsFat(Module& module, Journal& journal) {
  std::optional<Origin> weakFunction;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      const auto* prim = stmt.as<Prim>();
      if (prim && prim->op == PrimOp::ReadWeak && module.types.as<FunctionType>(module.typeOf(stmt.result)))
        weakFunction = stmt.where;
    });
  if (weakFunction)
    return journal.remark(*weakFunction, "functions stay thin: a weak reference to one has room for one pointer");

  module.types.functionsAreFat = true;
  const RecordUses uses(module);
  for (Function& function : module.functions)
    walk(function.body, [&](Stmt& stmt) {
      const TypeId type = module.typeOf(stmt.result);
      const auto* record = stmt.as<New>() ? module.types.as<RecordType>(type) : nullptr;
      if (!record || !record->holdsCode() || !record->fields.empty() || uses.needsIdentity(type)) return;
      stmt.as<New>()->placement = Placement::Static;
      journal.record(stmt.where, Represented{Represented::Form::Static});
    });
}

} // namespace funarg::strategies
