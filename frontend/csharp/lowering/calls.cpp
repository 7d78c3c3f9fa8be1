#include "frontend/csharp/lowering/calls.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/virtual_calls.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {

Atom CallLowering::lowerCall(const Call& node, Atom* last) {
  const FunctionUse use = closed(node.callee);
  const Function& function = *use.function;
  if (function.kind == FunctionKind::Constructor && node.receiver) return lowerChainedCall(node, use);
  if (function.kind == FunctionKind::Constructor)
    return withArguments(node.arguments, function.parameters,
                         [&](Atoms args) { return construct(use, std::move(args)); });

  const Type* type = node.receiver ? closed(node.receiver->type) : nullptr;
  if (type && function.isIntrinsic)
    return intrinsics_.memberOfObject(function.name, expressions_.lower(*node.receiver), type);
  const Callee callee = virtuals_.resolve(use, type, node.resolvedIn ? closed(node.resolvedIn) : nullptr);
  std::optional<Atom> receiver;
  if (type && !callee.isVirtual && passesThisByAddress(callee.use.owner))
    receiver = places_.addressOf(places_.placeOf(*node.receiver));
  else if (type)
    receiver = receiverFor(callee, expressions_.lower(*node.receiver), type);
  return withArguments(node.arguments, function.parameters, [&](Atoms args) {
    if (last) *last = args.back();
    if (receiver) checkNotNull(*receiver);
    return callResolved(use, callee, receiver, std::move(args));
  });
}

/// A constructor that makes its object leaves that to the one that it chains to, unless that one is its base's.
Atom CallLowering::lowerChainedCall(const Call& node, const FunctionUse& use) {
  const bool creates = frame_->creation && frame_->creation->type == use.owner;
  return withArguments(node.arguments, use.function->parameters, [&](Atoms args) {
    if (!creates) args.insert(args.begin(), cast(expressions_.lower(*node.receiver), typeOf(use.owner)));
    const llvm::SaveAndRestore at(where, frame_->creation ? atCaller() : where);
    const Atom result = call(functions_.functionFor(use, creates), std::move(args));
    if (creates) frame_->creation->object = result;
    return result;
  });
}

Atom CallLowering::construct(const FunctionUse& constructor, Atoms args) {
  const Type* type = constructor.owner;
  if (type->isValue()) return call(functions_.functionFor(constructor), std::move(args));
  if (type->is(TypeKind::Object)) return objects_.newPlainObject();
  if (!bodies_.capturesThisInConstructors(type)) {
    const Atom object = call(functions_.functionFor(constructor, /*creates=*/true), std::move(args));
    assumeNotNull(object);
    return object;
  }
  Atoms fields;
  for (const ir::Field& field : module.types.record(typeOf(type)).fields) fields.push_back(Atom::zero(field.type));
  const Atom object = allocate(type, ir::New{std::move(fields)});
  args.insert(args.begin(), object);
  call(functions_.functionFor(constructor), std::move(args));
  return object;
}

Atom CallLowering::lowerInvoke(const Invoke& node) {
  const Type* type = closed(node.delegate->type);

  const Atom delegate = expressions_.lower(*node.delegate);
  return withArguments(node.arguments, program_.signatureOf(type).parameters,
                       [&](Atoms args) { return delegates_.invoke(delegate, type, std::move(args)); });
}

/// A variable that `out` declares, and that nothing else assigns, is set after the call. Nothing can read it sooner,
/// and so it stays one that closures may copy.
Atom CallLowering::withArguments(const Exprs& arguments, const std::vector<Parameter>& parameters,
                                 llvm::function_ref<Atom(Atoms)> call) {
  Atoms args;
  std::vector<std::pair<const Variable*, ir::VarId>> declared;
  for (const auto& [argument, parameter] : llvm::zip(arguments, parameters)) {
    const auto* address = parameter.refKind == RefKind::Out ? argument->as<AddressOf>() : nullptr;
    const auto* local = address ? address->place->as<Local>() : nullptr;
    if (!local || !local->isDeclaration || local->variable->isReassigned) {
      args.push_back(expressions_.lower(*argument));
      continue;
    }
    const ir::VarId result =
        declared.emplace_back(local->variable, declareMutable(zero(closed(address->place->type)))).second;
    args.emplace_back(emit(typeOf(closed(argument->type)), ir::VariableAddress{result}));
  }
  if (where.isUsers()) blame_ = where;
  const Atom result = call(std::move(args));
  for (const auto& [variable, value] : declared) places_.assign(*variable, read(value));
  return result;
}

Atom CallLowering::receiverFor(const Callee& callee, Atom value, const Type* type) {
  if (callee.isVirtual) return boxClassOf(program_, type) ? objects_.convert(value, type, program_.objectType) : value;
  if (callee.use.owner == boxClassOf(program_, type)) return allocate(type, ir::New{{value}});
  if (passesThisByAddress(callee.use.owner)) return places_.spill(value);
  return objects_.convert(value, type, callee.use.owner);
}

Atom CallLowering::callMethod(const FunctionUse& use, Atom value, const Type* type, Atoms args) {
  const Callee callee = virtuals_.resolve(use, type, nullptr);
  return callResolved(use, callee, receiverFor(callee, value, type), std::move(args));
}

Atom CallLowering::callResolved(const FunctionUse& use, const Callee& callee, std::optional<Atom> receiver,
                                Atoms args) {
  const auto call = [&](Atoms all) {
    if (receiver) all.insert(all.begin(), *receiver);
    return callee.isVirtual ? virtuals_.invoke(callee, std::move(all)) : callFunction(callee.use, std::move(all));
  };
  if (callee.use == use) return call(std::move(args));
  return adapt(bodies_.signatureOf(use), bodies_.signatureOf(callee.use), std::move(args), call);
}

Atom CallLowering::adapt(const Signature& from, const Signature& to, Atoms args, llvm::function_ref<Atom(Atoms)> call) {
  for (auto&& [arg, given, wanted] : llvm::zip(args, from.parameters, to.parameters))
    arg = objects_.convert(arg, given.type->erased, wanted.type->erased);
  return objects_.convert(call(std::move(args)), to.result->erased, from.result->erased);
}

Atom CallLowering::callFunction(const FunctionUse& use, Atoms args) {
  const Function& function = *use.function;
  if (function.isCapturingLocal()) return delegates_.apply(localFunctions_.localFunction(use), std::move(args));
  if (function.isIntrinsic && !function.isStatic)
    return intrinsics_.memberOfObject(function.name, args.front(), use.owner);
  if (function.isIntrinsic) return intrinsics_.intrinsic(use, args);
  if (function.owner->kind == TypeKind::Delegate)
    return delegates_.invoke(args.front(), use.owner, {args.begin() + 1, args.end()});
  return call(functions_.functionFor(use), std::move(args));
}

} // namespace funarg::frontend::csharp
