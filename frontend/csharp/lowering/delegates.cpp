// Makes and invokes delegates: lambdas, method groups, and the chains that `+` builds.
#include "frontend/csharp/lowering/lowerer.h"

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

Atom Lowerer::asFunction(Atom delegate) {
  return module.types.as<ir::RecordType>(module.typeOf(delegate)) ? getField(delegate, 0) : delegate;
}

Atom Lowerer::asDelegate(Atom function, const Type* type) {
  return module.typeOf(function) == typeOf(type) ? function : emit(typeOf(type), ir::New{{function}});
}

Atom Lowerer::apply(Atom function, Atoms args) {
  return emit(module.types.signature(module.typeOf(function)).result, ir::Apply{function, std::move(args)});
}

Atom Lowerer::invoke(Atom delegate, const Type* type, Atoms args) {
  const Atom function = asFunction(delegate);
  checkNotNull(function);
  return adapt(program_.signatureOf(type), representation_.signatureOf(type), std::move(args),
               [&](Atoms adapted) { return apply(function, std::move(adapted)); });
}

Atom Lowerer::adapt(const Signature& from, const Signature& to, Atoms args, llvm::function_ref<Atom(Atoms)> call) {
  auto arg = args.begin();
  for (const auto& [given, wanted] : llvm::zip(from.parameters, to.parameters)) {
    if (given.refKind == RefKind::Out) continue;
    *arg = convert(*arg, given.type->erased, wanted.type->erased);
    ++arg;
  }
  const Atom result = call(std::move(args));
  if (identical(from.result, to.result)) return result;
  if (takesReferences(from))
    unsupported(blame_, "variance in the result of a delegate with `ref` or `out` parameters is");
  return convert(result, to.result->erased, from.result->erased);
}

/// The C# compiler caches nothing in a static constructor, which runs once, or in a generic local function.
Atom Lowerer::functionValue(const Closure& node, const Type* type) {
  const Function& function = *node.function;
  ++lambdaCount_;
  delegateTargets_.emplace(variance_.representative(type), &function);
  const bool runsOnce = frame_->function->kind == FunctionKind::StaticConstructor;
  ir::Lambda lambda{lowerBody(nestedFrame(function, *frame_), scope_, representation_.signatureOf(type)),
                    function.kind == FunctionKind::Lambda ? ir::LambdaSyntax::Arrow : ir::LambdaSyntax::AnonymousMethod,
                    function.isStatic};
  lambda.isNeverInlined = function.attributes.isNeverInlined;
  const ir::VarId value = emitFresh(representation_.functionTypeOf(type), std::move(lambda));
  module.csharp.caching[value] = {frame_->cacheOwner, runsOnce || frame_->isInGenericLocalFunction};
  return value;
}

Atom Lowerer::functionValue(const MethodValue& node, const Type* type) {
  const FunctionUse use = closed(node.method);
  const Function& method = *use.function;
  delegateTargets_.emplace(variance_.representative(type), &method);
  variance_.noteDelegate(method, type);
  if (method.isCapturingLocal()) return localFunctionValue(node, type);

  const Signature& wanted = representation_.signatureOf(type);
  Signature actual = signatureOf(use);
  std::optional<Atom> receiver;
  bool isBoxed = false;
  if (node.receiver) {
    receiver = lower(*node.receiver);
    if (method.isStatic)
      actual.parameters.erase(actual.parameters.begin());
    else
      checkNotNull(method.owner->kind == TypeKind::Delegate ? asFunction(*receiver) : *receiver);
    isBoxed = !module.types.isReference(module.typeOf(*receiver));
    if (isBoxed) receiver = emit(representation_.boxOf(closed(node.receiver->type)), ir::New{{*receiver}});
  }

  ir::FuncId function;
  if (method.syntax && !isBoxed && areAlike(wanted, actual)) {
    function = functionFor(use);
  } else {
    ir::FunctionType signature = representation_.functionTypeOf(wanted);
    if (receiver) signature.params.insert(signature.params.begin(), module.typeOf(*receiver));
    const size_t first = receiver.has_value();
    function =
        helper({method.name, use, {variance_.representative(type)}}, signature, [=, this, &wanted](const Atoms& args) {
          return adapt(wanted, actual, {args.begin() + first, args.end()}, [&](Atoms adapted) {
            if (first) adapted.insert(adapted.begin(), isBoxed ? getField(args.front(), 0) : args.front());
            return callFunction(use, std::move(adapted));
          });
        });
  }
  const ir::VarId value = emitFresh(representation_.functionTypeOf(type), ir::FunctionRef{function, receiver});
  module.csharp.caching[value] = cachingOf(node, type);
  return value;
}

/// The slot is in the converting class, unless it depends on a generic method's own type parameters.
ir::CacheTraits Lowerer::cachingOf(const MethodValue& node, const Type* type) {
  const Function* member = &frame_->function->member();
  const auto isMethods = [&](const Type* part) { return mentionsAny(part, member->typeParameters); };
  const bool isPerMethod = isMethods(node.method.owner) || llvm::any_of(node.method.typeArguments, isMethods);
  return {(isPerMethod ? frame_->cacheOwner : runtimeNameOf(closed(member->owner->self))) + " " + runtimeNameOf(type),
          node.isExplicit || member->kind == FunctionKind::StaticConstructor};
}

/// A copy of the function's variable is the conversion. Where the signatures differ, it is a copy of one adapter that
/// all such conversions share, so that they give equal delegates.
Atom Lowerer::localFunctionValue(const MethodValue& node, const Type* type) {
  const FunctionUse use = closed(node.method);
  const ir::VarId name = localFunction(use);
  const Signature& wanted = representation_.signatureOf(type);
  const Signature actual = signatureOf(use);
  const ir::TypeId function = representation_.functionTypeOf(type);
  if (areAlike(wanted, actual)) return emitFresh(function, ir::Copy{name});
  ScopeState& home = stateOf(use.function->declaringScope);
  ir::VarId& adapter = home.adapters[{use, function}];
  if (!adapter) {
    adapter = module.variables.add({use.function->name, function, origins_.of(*use.function)});
    ir::Block body = helperBody(module.types.signature(function).params, [&](const Atoms& args) {
      return adapt(wanted, actual, args, [&](Atoms adapted) { return apply(name, std::move(adapted)); });
    });
    joinRun(home, {adapter, ir::Lambda{std::move(body), ir::LambdaSyntax::LocalFunction}, origins_.of(*use.function)});
  }
  return emitFresh(function, ir::Copy{adapter});
}

/// A chain is a closure of its entries and their count. Its code calls each in turn, and gives the last result.
Lowerer::Chain Lowerer::chainFor(const Type* type) {
  type = variance_.representative(type);
  if (const auto found = chains_.find(type); found != chains_.end()) return found->second;
  const ir::TypeId record =
      module.types.add(ir::RecordType{"Multicast",
                                      {{"entries", module.types.array(typeOf(type))}, {"count", ir::int32Type}},
                                      ir::RecordForm::Delegate,
                                      ir::ObjectKind::Closure});
  const Signature& signature = representation_.signatureOf(type);
  ir::FunctionType invoker = representation_.functionTypeOf(signature);
  invoker.params.insert(invoker.params.begin(), record);
  const auto invokeAll = [this, &signature, type](const Atoms& params) {
    std::vector<ir::VarId> values;
    for (const Atom& param : llvm::drop_begin(params)) values.push_back(declareMutable(param));
    const auto invokeAt = [&](Atom index) {
      Atoms args;
      for (const ir::VarId value : values) args.push_back(read(value));
      return apply(asFunction(emit(typeOf(type), ir::GetElement{getField(params.front(), 0), index})), args);
    };
    const Atom last =
        prim(ir::intType, ir::PrimOp::Sub, {resize(getField(params.front(), 1), ir::intType), Atom::ofInt(1)});
    const ir::VarId index = module.newVariable(ir::intType, "index");
    const auto turn = [&] {
      // Each entry sees what the one before it left in the `ref` parameters.
      const Atom results = invokeAt(index);
      auto value = values.begin();
      uint32_t copied = 0;
      for (const Parameter& parameter : signature.parameters) {
        copied += parameter.isByReference();
        if (parameter.refKind == RefKind::Ref) perform(ir::Assign{*value, getField(results, copied)});
        if (parameter.refKind != RefKind::Out) ++value;
      }
      return Atom();
    };
    perform(ir::For{module.newLabel(), Atom::ofInt(0), last, block(turn, {index})});
    return invokeAt(last);
  };
  return chains_[type] = {record, helper({"invokeAll", {}, {type}}, invoker, invokeAll)};
}

/// A field of the chain that `delegate` is, or zero if it is a single delegate.
Atom Lowerer::chainField(Atom delegate, const Type* type, uint32_t field) {
  if (type->isDynamic()) unsupported(blame_, "the invocation list of a value of type `Delegate` is");
  const Chain chain = chainFor(type);
  const ir::TypeId result = module.types.fieldType(chain.record, field);
  const ir::VarId record = module.newVariable(chain.record, "chain");
  return emit(result,
              ir::IfBound{asFunction(delegate), chain.invoker, block([&] { return getField(record, field); }, {record}),
                          block([&] { return Atom::zero(result); })});
}

/// `how` is `Combine` or `Remove`.
Atom Lowerer::combine(const std::string& how, const Type* type, const Atoms& args) {
  if (!type->isDynamic()) return callLibrary("Multicast", how, args, {type});
  return callHelper(how, type, type, args, [this, how, type](const Atoms& both) {
    const auto combineAs = [&](const Type* actual, Atom first) {
      if (!actual->is(TypeKind::Delegate)) return zero(type);
      return convert(combine(how, actual, {first, convert(both[1], type, actual)}), actual, type);
    };
    return dispatch(both[0], type, combineAs, [&] { return how == "Combine" ? both[1] : both[0]; });
  });
}

} // namespace funarg::frontend::csharp
