#include "strategies/analysis/record_uses.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/hierarchy.h"

namespace funarg::strategies {

using namespace ir;

RecordUses::RecordUses(const Module& module) : types_(module.types) {
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      dispatch(
          stmt.op,
          [&](const OneOf<SetField, FieldAddress> auto& store) {
            const TypeId type = module.typeOf(store.object);
            assigned_.insert({declarerOf(types_, type, store.field), store.field});
            withIdentity_.insert(type);
          },
          [&](const OneOf<Cast, IsInstance> auto& op) { withIdentity_.insert(module.typeOf(op.object)); },
          [&](const Prim& prim) {
            if (seesIdentity(prim.op) || prim.op == PrimOp::NewWeak) withIdentity_.insert(module.typeOf(prim.args[0]));
          },
          [&](const OneOf<Suspend, Resume> auto& op) { withIdentity_.insert(module.typeOf(op.holder)); },
          ignoring<Copy, Read, Assign, GetGlobal, SetGlobal, New, GetField, Construct, NewArray, ArrayOf, GetElement,
                   SetElement, VariableAddress, GlobalAddress, ElementAddress, Load, Store, Lambda, FunctionRef, Bind,
                   IfBound, Call, Apply, Invoke, If, Match, Nested, Loop, For, Try, Search, CopyStart>());
    });
  for (const TypeId type : module.types.ids())
    if (const auto* variant = module.types.as<VariantType>(type); variant && variant->form == VariantForm::Union)
      for (const TypeId payload : module.types.components(type)) withIdentity_.insert(payload);
}

bool RecordUses::isAssigned(TypeId record, uint32_t field) const {
  return assigned_.contains({declarerOf(types_, record, field), field});
}

} // namespace funarg::strategies
