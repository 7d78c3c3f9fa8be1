#include "frontend/csharp/lowering/delegates.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool areAlike(const Signature& a, const Signature& b) {
  return identical(a.result, b.result) &&
         std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                    [](const Parameter& x, const Parameter& y) { return identical(x.type, y.type); });
}

bool takesReferences(const Signature& signature) {
  return llvm::any_of(signature.parameters, [](const Parameter& parameter) { return parameter.isByReference(); });
}

bool mentionsAny(const Type* type, const std::vector<const TypeParameter*>& parameters) {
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
  return adapt(program_.signatureOf(type), representation_.signatureOf(type), std::move(args),
               [&](Atoms adapted) { return apply(function, std::move(adapted)); });
}

Atom DelegateLowering::adapt(const Signature& from, const Signature& to, Atoms args,
                             llvm::function_ref<Atom(Atoms)> call) {
  auto arg = args.begin();
  for (const auto& [given, wanted] : llvm::zip(from.parameters, to.parameters)) {
    if (given.refKind == RefKind::Out) continue;
    *arg = objects_.convert(*arg, given.type->erased, wanted.type->erased);
    ++arg;
  }
  const Atom result = call(std::move(args));
  if (identical(from.result, to.result)) return result;
  if (takesReferences(from))
    unsupported(blame_, "variance in the result of a delegate with `ref` or `out` parameters is");
  return objects_.convert(result, to.result->erased, from.result->erased);
}

/// The C# compiler caches nothing in a static constructor, which runs once, or in a generic local function.
Atom DelegateLowering::functionValue(const Closure& node, const Type* type) {
  const Function& function = *node.function;
  ++lambdaCount_;
  calls_.noteDelegateTarget(type, function);
  const bool runsOnce = frame_->function->kind == FunctionKind::StaticConstructor;
  ir::Lambda lambda{
      bodies_.lowerBody(bodies_.nestedFrame(function, *frame_), scope_, representation_.signatureOf(type)),
      function.kind == FunctionKind::Lambda ? ir::LambdaSyntax::Arrow : ir::LambdaSyntax::AnonymousMethod,
      function.isStatic};
  lambda.isNeverInlined = function.attributes.isNeverInlined;
  const ir::VarId value = emitFresh(representation_.functionTypeOf(type), std::move(lambda));
  module.csharp.caching[value] = {frame_->cacheOwner, runsOnce || frame_->isInGenericLocalFunction};
  return value;
}

Atom DelegateLowering::functionValue(const MethodValue& node, const Type* type) {
  const FunctionUse use = closed(node.method);
  const Function& method = *use.function;
  calls_.noteDelegateTarget(type, method);
  variance_.noteDelegate(method, type);
  if (method.isCapturingLocal()) return localFunctionValue(node, type);

  const Signature& wanted = representation_.signatureOf(type);
  Signature actual = bodies_.signatureOf(use);
  std::optional<Atom> receiver;
  bool isBoxed = false;
  if (node.receiver) {
    receiver = expressions_.lower(*node.receiver);
    if (method.isStatic)
      actual.parameters.erase(actual.parameters.begin());
    else
      checkNotNull(method.owner->kind == TypeKind::Delegate ? asFunction(*receiver) : *receiver);
    isBoxed = !module.types.isReference(module.typeOf(*receiver));
    if (isBoxed) receiver = emit(representation_.boxOf(closed(node.receiver->type)), ir::New{{*receiver}});
  }

  ir::FuncId function;
  if (method.syntax && !isBoxed && areAlike(wanted, actual)) {
    function = functions_.functionFor(use);
  } else {
    ir::FunctionType signature = representation_.functionTypeOf(wanted);
    if (receiver) signature.params.insert(signature.params.begin(), module.typeOf(*receiver));
    const size_t first = receiver.has_value();
    function = functions_.helper(
        {method.name, use, {variance_.representative(type)}}, signature, [=, this, &wanted](const Atoms& args) {
          return adapt(wanted, actual, {args.begin() + first, args.end()}, [&](Atoms adapted) {
            if (first) adapted.insert(adapted.begin(), isBoxed ? getField(args.front(), 0) : args.front());
            return calls_.callFunction(use, std::move(adapted));
          });
        });
  }
  const ir::VarId value = emitFresh(representation_.functionTypeOf(type), ir::FunctionRef{function, receiver});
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
  if (areAlike(wanted, actual)) return emitFresh(function, ir::Copy{name});
  ScopeState& home = places_.stateOf(use.function->declaringScope);
  ir::VarId& adapter = home.adapters[{use, function}];
  if (!adapter) {
    adapter = module.variables.add({use.function->name, function, origins_.of(*use.function)});
    ir::Block body = functions_.helperBody(module.types.signature(function).params, [&](const Atoms& args) {
      return adapt(wanted, actual, args, [&](Atoms adapted) { return apply(name, std::move(adapted)); });
    });
    localFunctions_.joinGroup(
        home, {adapter, ir::Lambda{std::move(body), ir::LambdaSyntax::LocalFunction}, origins_.of(*use.function)});
  }
  return emitFresh(function, ir::Copy{adapter});
}

} // namespace funarg::frontend::csharp
