#include "frontend/csharp/lowering/virtual_calls.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/overriding.h"

namespace funarg::frontend::csharp {
namespace {

Types typesIn(const Signature& signature) {
  Types types{signature.result->erased};
  for (const Parameter& parameter : signature.parameters) types.push_back(parameter.type->erased);
  return types;
}

FunctionUse erased(FunctionUse use) {
  use.owner = use.owner->erased;
  return use;
}

} // namespace

Callee VirtualCalls::resolve(const FunctionUse& use, const Type* receiver, const Type* resolvedIn) {
  if (!use.function->isVirtual || (!receiver && !resolvedIn)) return {use};
  if (resolvedIn) {
    const std::optional<FunctionUse> own = implementationOf(program_, resolvedIn, use);
    if (!own || own->function->isAbstract)
      reject(blame_, "CS0205", quote(resolvedIn) + " has no " + quote(use.function->name) + " with a body");
    return {erased(*own)};
  }
  if (isSealed(receiver) && !variance_.isConvertedTo(receiver) && !receiver->is(TypeKind::Delegate))
    return {targetIn(receiver, use)};
  if (receiver->is(TypeKind::Class) && !use.owner->is(TypeKind::Interface))
    if (const auto own = implementationOf(program_, receiver, use); own && own->function->isSealed)
      return {erased(*own)};
  return {erased(slotOf(program_, use)), true, receiver};
}

FunctionUse VirtualCalls::targetIn(const Type* type, const FunctionUse& method) {
  std::optional<FunctionUse> found = implementationOf(program_, type, method);
  const Type* box = boxClassOf(program_, type);
  if (box && (!found || (found->owner->symbol != type->symbol && !found->owner->is(TypeKind::Interface))))
    found = implementationOf(program_, box, method);
  if (!found || found->function->isAbstract)
    reject(blame_, "CS0311", quote(type) + " is used as " + quote(method.owner) + ", which it is not");
  return erased(*found);
}

Atom VirtualCalls::invoke(const Callee& callee, Atoms args) {
  const auto [entry, isNew] = slotIndices_.try_emplace(callee.use, slots_.size());
  if (isNew) {
    instances_.count(callee.use);
    ir::FunctionType type = representation_.functionTypeOf(bodies_.signatureOf(callee.use));
    const ir::TypeId signature = module.types.function(std::move(type.params), type.result);
    slots_.push_back({callee.use, {module.selectors.add({callee.use.function->name, signature}), {}, blame_}});
  }
  Slot& slot = slots_[entry->second].second;
  slot.receivers.insert(callee.receiver);
  return emit(module.types.signature(module.selectors[slot.selector].signature).result,
              ir::Invoke{slot.selector, std::move(args)});
}

ir::FuncId VirtualCalls::entryFor(const FunctionUse& target, const Signature& wanted, bool takesReceiver) {
  const Function& method = *target.function;
  Signature actual = bodies_.signatureOf(target);
  const Type* receiver = method.isStatic ? nullptr : target.owner;
  if (method.isStatic && takesReceiver) {
    receiver = actual.parameters.front().type;
    actual.parameters.erase(actual.parameters.begin());
  }
  const bool isBoxed = receiver && receiver->isValue();
  const bool hasBody = !method.isIntrinsic && method.owner->kind != TypeKind::Delegate;
  if (hasBody && !isBoxed && typesIn(wanted) == typesIn(actual)) return functions_.functionFor(target);

  ir::FunctionType signature = representation_.functionTypeOf(wanted);
  if (receiver)
    signature.params.insert(signature.params.begin(),
                            isBoxed ? representation_.objectLayoutOf(receiver) : typeOf(receiver));
  Types key = typesIn(wanted);
  key.push_back(receiver);
  return functions_.helper({method.name, target, std::move(key)}, signature, [=, this](const Atoms& args) {
    return calls_.adapt(wanted, actual, {args.begin() + (receiver ? 1 : 0), args.end()}, [&](Atoms adapted) {
      if (isBoxed && !target.function->isStatic && passesThisByAddress(receiver))
        adapted.insert(adapted.begin(),
                       emit(module.types.address(typeOf(receiver)), ir::FieldAddress{args.front(), 0}));
      else if (receiver)
        adapted.insert(adapted.begin(), isBoxed ? getField(args.front(), 0) : args.front());
      return calls_.callFunction(target, std::move(adapted));
    });
  });
}

/// The `ToString` that a class inherits from `object` gives its name, which is known here.
ir::FuncId VirtualCalls::tableEntry(const Type* type, const FunctionUse& slot) {
  const FunctionUse target = targetIn(type, slot);
  if (!target.owner->is(TypeKind::Object) || target.function->name != "ToString")
    return entryFor(target, bodies_.signatureOf(slot), false);
  return functions_.helper({"typeName", {}, {type}}, {{ir::objectType}, ir::textType},
                           [this, type](const Atoms&) { return intrinsics_.nameOf(type); });
}

void VirtualCalls::fillTables() {
  for (const auto& [use, slot] : slots_) {
    blame_ = slot.where;
    for (const Type* receiver : slot.receivers)
      for (const Type* type : classes_.instancesOf(receiver))
        if (!classes_.hasMethod(type, slot.selector) && classes_.isInstance(type, use.owner))
          classes_.addMethod(type, slot.selector, tableEntry(type, use));
  }
}

} // namespace funarg::frontend::csharp
