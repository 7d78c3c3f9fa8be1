#include "strategies/analysis/record_uses.h"

#include "ir/traverse.h"

namespace funarg::strategies {

using namespace ir;

RecordUses::RecordUses(const Module& module) {
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* store = stmt.as<SetField>()) {
        assigned_.insert({module.typeOf(store->object), store->field});
        withIdentity_.insert(module.typeOf(store->object));
      }
      const auto* prim = stmt.as<Prim>();
      if (prim && (prim->op == PrimOp::Eq || prim->op == PrimOp::Ne || prim->op == PrimOp::IsNull ||
                   prim->op == PrimOp::CheckNotNull || prim->op == PrimOp::IdentityHash))
        withIdentity_.insert(module.typeOf(prim->args[0]));
    });
  for (const TypeId type : module.types.ids())
    if (const auto* variant = module.types.as<VariantType>(type); variant && variant->form == VariantForm::Union)
      for (const TypeId payload : module.types.components(type)) withIdentity_.insert(payload);
}

} // namespace funarg::strategies
