#include "strategies/analysis/record_uses.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/units.h"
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
  // Another unit may do anything with the program's own records.
  for (const TypeId type : Exports(module).types) {
    const auto* record = types_.as<RecordType>(type);
    if (!record || record->form != RecordForm::Object || record->kind != ObjectKind::Data) continue;
    withIdentity_.insert(type);
    for (uint32_t field = 0; field < record->fields.size(); ++field)
      assigned_.insert({declarerOf(types_, type, field), field});
  }
}

bool RecordUses::isAssigned(TypeId record, uint32_t field) const {
  return assigned_.contains({declarerOf(types_, record, field), field});
}

} // namespace funarg::strategies
