#include "frontend/csharp/lowering/delegates.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/virtual_calls.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool areAlike(const Signature& a, const Signature& b) {
  return identical(a.result, b.result) &&
         std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                    [](const Parameter& x, const Parameter& y) { return identical(x.type, y.type); });
}

bool mentionsAny(const Type* type, const std::vector<TypeParameter*>& parameters) {
  return llvm::is_contained(parameters, type->parameter) ||
         llvm::any_of(type->arguments, [&](const Type* argument) { return mentionsAny(argument, parameters); });
}

} // namespace

Atom DelegateLowering::asFunction(Atom delegate) {
  return module.types.as<ir::RecordType>(module.typeOf(delegate)) ? getField(delegate, 0) : delegate;
}

Atom DelegateLowering::asDelegate(Atom function, const Type* type) {
  return module.typeOf(function) == typeOf(type) ? function : emit(typeOf(type), ir::New{{function}});
}

Atom DelegateLowering::apply(Atom function, Atoms args) {
  return emit(module.types.signature(module.typeOf(function)).result, ir::Apply{function, std::move(args)});
}

Atom DelegateLowering::invoke(Atom delegate, const Type* type, Atoms args) {
  const Atom function = asFunction(delegate);
  checkNotNull(function);
  return calls_.adapt(program_.signatureOf(type), representation_.signatureOf(type), std::move(args),
                      [&](Atoms adapted) { return apply(function, std::move(adapted)); });
}

/// The C# compiler caches nothing in a static constructor, which runs once, or in a generic local function.
Atom DelegateLowering::functionValue(const Closure& node, const Type* type) {
  const Function& function = *node.function;
  ++lambdaCount_;
  if (const Variable* self = function.member().receiver; self && self->isCaptured)
    classes_.noteTarget(closed(self->type));
  const bool runsOnce = frame_->function->kind == FunctionKind::StaticConstructor;
  ir::Lambda lambda{
      bodies_.lowerBody(bodies_.nestedFrame(function, *frame_), scope_, representation_.signatureOf(type)),
      function.kind == FunctionKind::Lambda ? ir::LambdaSyntax::Arrow : ir::LambdaSyntax::AnonymousMethod,
      function.isStatic};
  lambda.isNeverInlined = function.attributes.isNeverInlined;
  lambda.tag = tags_.tagFor(type, {&function, frame_->cacheOwner}, blame_);
  const ir::VarId value = emitFresh(representation_.functionTypeOf(type), std::move(lambda));
  module.csharp.caching[value] = {frame_->cacheOwner, runsOnce || frame_->isInGenericLocalFunction};
  return value;
}

/// As on .NET, a virtual method is looked up when the delegate is made, and not when it is called.
Atom DelegateLowering::functionValue(const MethodValue& node, const Type* type) {
  const FunctionUse use = closed(node.method);
  if (use.function->isCapturingLocal()) return localFunctionValue(node, type);
  const Type* known = node.receiver ? closed(node.receiver->type) : nullptr;
  const Callee callee = virtuals_.resolve(use, known, node.resolvedIn ? closed(node.resolvedIn) : nullptr);
  if (!known) return functionRef(node, type, callee.use, std::nullopt);
  Atom receiver = expressions_.lower(*node.receiver);
  if (use.function->isStatic) {
    classes_.noteTarget(known);
    return functionRef(node, type, use, known->isValue() ? allocate(known, ir::New{{receiver}}) : receiver);
  }
  if (!callee.isVirtual && !use.function->isVirtual && known->isReference())
    if (const Atom null = objects_.isNull(receiver, known); null.var())
      when(null,
           [&] { functions_.raise("ArgumentException", "Delegate to an instance method cannot have null 'this'."); });
  checkNotNull(known->is(TypeKind::Delegate) ? asFunction(receiver) : receiver);
  if (!callee.isVirtual) return bindMethod(node, type, callee.use, receiver, known);

  if (known->is(TypeKind::Delegate))
    receiver = objects_.convert(receiver, std::exchange(known, program_.types.anyDelegate), program_.types.anyDelegate);
  const ir::LabelId found = module.newLabel();
  const auto search = [&] {
    instances_.noteDispatch();
    for (const Type* exact : classes_.instancesOf(known))
      when(objects_.isExactly(receiver, known, exact), [&] {
        const FunctionUse target = virtuals_.targetIn(exact, callee.use);
        const ir::TypeId taken = target.owner->isValue() ? representation_.objectLayoutOf(exact) : typeOf(target.owner);
        if (taken == ir::objectType) classes_.expose(exact);
        classes_.noteTarget(exact);
        end(ir::Break{found, functionRef(node, type, target, cast(receiver, taken))});
      });
    end(ir::Unreachable{});
  };
  return emitFresh(representation_.functionTypeOf(type), ir::Nested{found, statements(search)});
}

Atom DelegateLowering::bindMethod(const MethodValue& node, const Type* type, const FunctionUse& target, Atom receiver,
                                  const Type* known) {
  classes_.noteTarget(known);
  const bool takesBox = known->isValue() && (target.owner == known || target.owner == boxClassOf(program_, known));
  return functionRef(node, type, target,
                     takesBox ? allocate(known, ir::New{{receiver}}) : objects_.convert(receiver, known, target.owner));
}

Atom DelegateLowering::functionRef(const MethodValue& node, const Type* type, const FunctionUse& target,
                                   std::optional<Atom> receiver) {
  const ir::FuncId function = virtuals_.entryFor(target, representation_.signatureOf(type), receiver.has_value());
  const int32_t tag = tags_.tagFor(type, {target.function}, blame_);
  const ir::VarId value = emitFresh(representation_.functionTypeOf(type), ir::FunctionRef{function, receiver, tag});
  module.csharp.caching[value] = cachingOf(node, type);
  return value;
}

/// The slot is in the converting class, unless it depends on a generic method's own type parameters.
ir::CacheTraits DelegateLowering::cachingOf(const MethodValue& node, const Type* type) {
  const Function* member = &frame_->function->member();
  const auto isMethods = [&](const Type* part) { return mentionsAny(part, member->typeParameters); };
  const bool isPerMethod = isMethods(node.method.owner) || llvm::any_of(node.method.typeArguments, isMethods);
  return {(isPerMethod ? frame_->cacheOwner : runtimeNameOf(closed(member->owner->self))) + " " + runtimeNameOf(type),
          node.isExplicit || member->kind == FunctionKind::StaticConstructor};
}

/// A copy of the function's variable is the conversion. Where the signatures differ, it is a copy of one adapter that
/// all such conversions share, so that they give equal delegates.
Atom DelegateLowering::localFunctionValue(const MethodValue& node, const Type* type) {
  const FunctionUse use = closed(node.method);
  const ir::VarId name = localFunctions_.localFunction(use);
  const Signature& wanted = representation_.signatureOf(type);
  const Signature actual = bodies_.signatureOf(use);
  const ir::TypeId function = representation_.functionTypeOf(type);
  if (areAlike(wanted, actual) && variance_.representative(type) == type) return emitFresh(function, ir::Copy{name});
  ScopeState& home = places_.stateOf(use.function->declaringScope);
  ir::VarId& adapter = home.adapters[{use, type}];
  if (!adapter) {
    adapter = module.variables.add({use.function->name, function, origins_.of(*use.function)});
    ir::Block body = functions_.helperBody(module.types.signature(function).params, [&](const Atoms& args) {
      return calls_.adapt(wanted, actual, args, [&](Atoms adapted) { return apply(name, std::move(adapted)); });
    });
    ir::Lambda lambda{.body = std::move(body),
                      .syntax = ir::LambdaSyntax::LocalFunction,
                      .tag = tags_.tagFor(type, {use.function, frame_->cacheOwner}, blame_)};
    LocalFunctionLowering::joinGroup(home, {adapter, std::move(lambda), origins_.of(*use.function)});
  }
  return emitFresh(function, ir::Copy{adapter});
}

} // namespace funarg::frontend::csharp
