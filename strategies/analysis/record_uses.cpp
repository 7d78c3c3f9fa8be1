#include "strategies/analysis/record_uses.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/visit.h"

namespace funarg::strategies {

using namespace ir;

RecordUses::RecordUses(const Module& module) {
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      dispatch(
          stmt.op,
          [&](const SetField& store) {
            assigned_.insert({module.typeOf(store.object), store.field});
            withIdentity_.insert(module.typeOf(store.object));
          },
          [&](const Prim& prim) {
            if (seesIdentity(prim.op)) withIdentity_.insert(module.typeOf(prim.args[0]));
          },
          ignoring<Copy, Read, Assign, GetGlobal, SetGlobal, New, GetField, Construct, NewArray, ArrayOf, GetElement,
                   SetElement, Lambda, FunctionRef, Bind, IfBound, Call, Apply, If, Match, Nested, Loop, For>());
    });
  for (const TypeId type : module.types.ids())
    if (const auto* variant = module.types.as<VariantType>(type); variant && variant->form == VariantForm::Union)
      for (const TypeId payload : module.types.components(type)) withIdentity_.insert(payload);
}

} // namespace funarg::strategies
