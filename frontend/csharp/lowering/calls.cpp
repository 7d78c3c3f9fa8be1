// Lowers calls, and with them `ref` and `out`, for which the IR has no pointers.
//
// Such an argument is copied in and out when the callee cannot reach its place in any other way. Otherwise the callee
// is specialised to that kind of place: it is given the object or the array, or, for a captured variable, is lowered
// at the call as a local function that captures it. Nothing is allocated either way.
#include "frontend/csharp/lowering/lowerer.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// Limits on functions lowered at their call, each of which is a copy.
constexpr size_t maxInPlaceDepth = 32;
constexpr size_t maxInPlaceCount = 10'000;

/// Past this many functions, `mayReach` gives up and says yes.
constexpr size_t maxFunctionsSearched = 64;

bool mentions(const Footprint& footprint, const Expr& place) {
  if (Variable* variable = place.variable()) return footprint.captures.contains(variable);
  if (const auto* access = place.as<FieldAccess>()) return footprint.fields.contains(access->field);
  return footprint.touchesElements;
}

/// Whether something may assign `place` while a callee holds it.
bool mayChange(const Expr& place) {
  if (const Variable* variable = place.variable()) return variable->isReassigned;
  if (const auto* access = place.as<FieldAccess>()) return !access->field->isReadonly;
  return place.as<ArrayElement>() != nullptr;
}

bool mayCoincide(const Expr& a, const Expr& b) {
  if (a.node.index() != b.node.index() || a.variable() != b.variable()) return false;
  return !a.as<FieldAccess>() || a.as<FieldAccess>()->field == b.as<FieldAccess>()->field;
}

} // namespace

/// Whether running `callee` may read or write `place` other than through a parameter.
bool Lowerer::mayReach(const Function& callee, const Expr& place) const {
  // No closure can yet hold a variable that the argument itself declares.
  const Variable* variable = place.variable();
  if (callee.owner->isLibrary || (variable && (!variable->isCaptured || variable->where == place.where))) return false;
  // Formatting, hashing or comparing a value can run any override, and no footprint shows that.
  llvm::SetVector<const Function*> reached(overrides_.begin(), overrides_.end());
  reached.insert(&callee);
  for (size_t next = 0; next < reached.size(); ++next) {
    const Footprint& footprint = reached[next]->footprint;
    if (footprint.runsDelegates || mentions(footprint, place) || next == overrides_.size() + maxFunctionsSearched)
      return true;
    reached.insert(footprint.callees.begin(), footprint.callees.end());
  }
  return false;
}

Atom Lowerer::lower(const Call& node) {
  const FunctionUse use = closed(node.callee);
  const Function& function = *use.function;
  const bool isConstructor = function.kind == FunctionKind::Constructor;
  const bool chains = isConstructor && node.receiver && frame_->creation;
  Atoms args;
  if (node.receiver && !chains) args.push_back(lower(*node.receiver));
  const std::vector<Passed> passed = evaluateArguments(node.arguments, function.parameters);
  for (const auto& [argument, parameter] : llvm::zip(node.arguments, function.parameters)) {
    const auto isSamePlace = [&](const Passed& other) { return other.place && mayCoincide(*argument, *other.expr); };
    if (parameter.refKind == RefKind::In && mayChange(*argument) &&
        (mayReach(function, *argument) || llvm::any_of(passed, isSamePlace)))
      unsupported(argument->where, "passing as `in` a variable that the callee may also reach is");
  }
  if (where.isUsers()) blame_ = where;
  if (!args.empty()) checkNotNull(args.front());
  if (isConstructor && !node.receiver && capturesThisInConstructors(use.owner)) args.push_back(blankObject(use.owner));

  const bool isInitializer = isConstructor && !args.empty();
  const Aliases aliases = chooseAliases(function, passed);
  const auto isVariable = [](const std::optional<Place>& place) { return place && place->kind == Place::Variable; };
  const Atom result = pass(passed, function.parameters, aliases, args, [&](Atoms all) -> Atom {
    if (!aliases.empty() && (function.isCapturingLocal() || llvm::any_of(aliases, isVariable)))
      return callInPlace(use, aliases, std::move(all));
    if (aliases.empty() && !isConstructor) return callFunction(use, std::move(all));
    const llvm::SaveAndRestore at(where, chains ? atCaller() : where);
    return call(functionFor(use, aliases, isConstructor && !isInitializer), std::move(all));
  });
  if (chains) frame_->creation->object = result;
  if (isConstructor && !isInitializer) assumeNotNull(result);
  return isInitializer && !node.receiver ? args.front() : result;
}

Atom Lowerer::blankObject(const Type* type) {
  Atoms fields;
  for (const ir::Field& field : module.types.record(typeOf(type)).fields) fields.push_back(Atom::zero(field.type));
  return emitFresh(typeOf(type), ir::New{std::move(fields)});
}

Atom Lowerer::lower(const Invoke& node) {
  const Type* type = closed(node.delegate->type);
  const Atom delegate = lower(*node.delegate);
  const std::vector<Parameter>& parameters = program_.signatureOf(type).parameters;
  const std::vector<Passed> passed = evaluateArguments(node.arguments, parameters);
  refuseCoincidingCopies(passed);
  for (const auto& [argument, parameter] : llvm::zip(passed, parameters))
    if (argument.place || (parameter.refKind == RefKind::In && mayChange(*argument.expr)))
      copiedForDelegates_.emplace_back(variance_.representative(type), argument.expr);
  return pass(passed, parameters, {}, {}, [&](Atoms args) { return invoke(delegate, type, std::move(args)); });
}

std::vector<Lowerer::Passed> Lowerer::evaluateArguments(const Exprs& arguments,
                                                        const std::vector<Parameter>& parameters) {
  std::vector<Passed> passed;
  for (const auto& [argument, parameter] : llvm::zip(arguments, parameters)) {
    if (!parameter.isByReference()) {
      passed.push_back({lower(*argument), std::nullopt, argument});
      continue;
    }
    const Place& place = *passed.emplace_back(Passed{{}, placeOf(*argument), argument}).place;
    if (!place.parts.empty()) checkNotNull(place.parts.front());
  }
  return passed;
}

/// Empty if copies will do.
Aliases Lowerer::chooseAliases(const Function& callee, const std::vector<Passed>& passed) {
  Aliases aliases;
  if (callee.owner->isLibrary) return aliases;
  for (const auto& [index, argument] : llvm::enumerate(passed)) {
    if (!argument.place) continue;
    const auto coincides = [one = &argument](const Passed& other) {
      return other.place && &other != one && mayCoincide(*one->expr, *other.expr);
    };
    if (!argument.place->isAlias && !mayReach(callee, *argument.expr) && llvm::none_of(passed, coincides)) continue;
    aliases.resize(passed.size());
    aliases[index] = argument.place->variable ? storageOf(*argument.place->variable) : *argument.place;
  }
  return aliases;
}

Atom Lowerer::pass(const std::vector<Passed>& passed, const std::vector<Parameter>& parameters, const Aliases& aliases,
                   Atoms args, llvm::function_ref<Atom(Atoms)> call) {
  std::vector<const Place*> copies;
  for (const auto& [index, argument, parameter] : llvm::enumerate(passed, parameters)) {
    if (!argument.place) {
      args.push_back(argument.value);
    } else if (!aliases.empty() && aliases[index]) {
      llvm::append_range(args, aliases[index]->parts);
    } else {
      if (parameter.refKind == RefKind::Ref) args.push_back(load(*argument.place));
      copies.push_back(&*argument.place);
    }
  }
  const Atom results = call(std::move(args));
  for (const auto& [index, place] : llvm::enumerate(copies)) store(*place, getField(results, index + 1));
  return copies.empty() ? results : getField(results, 0);
}

Atom Lowerer::callFunction(const FunctionUse& use, Atoms args) {
  const Function& function = *use.function;
  if (function.isCapturingLocal()) return apply(localFunction(use), std::move(args));
  if (function.isIntrinsic) return intrinsic(use, args);
  if (function.owner->kind == TypeKind::Delegate)
    return invoke(args.front(), use.owner, {args.begin() + 1, args.end()});
  return call(functionFor(use), std::move(args));
}

Atom Lowerer::callInPlace(const FunctionUse& use, const Aliases& aliases, Atoms args) {
  if (use.function->kind == FunctionKind::Constructor)
    unsupported(blame_, "passing a captured variable by reference to a constructor that may also reach it is");
  const InstanceKey key{"", use, {}, shapesOf(aliases)};
  if (const auto recursive = inPlace_.find(key); recursive != inPlace_.end()) return apply(recursive->second, args);
  if (inPlace_.size() >= maxInPlaceDepth || ++inPlaceCount_ > maxInPlaceCount)
    unsupported(blame_, "passing a captured variable by reference through so many calls is");
  std::vector<ir::TypeId> params;
  for (const Atom& arg : args) params.push_back(module.typeOf(arg));
  const ir::TypeId result = representation_.functionTypeOf(signatureOf(use, aliases)).result;
  const ir::VarId name = inPlace_[key] = module.newVariable(module.types.function(params, result), use.function->name);
  append(lowerLocalFunction(name, use, aliases));
  inPlace_.erase(key);
  return apply(name, std::move(args));
}

/// Whether two fields or elements are one shows only when the program runs.
void Lowerer::refuseCoincidingCopies(const std::vector<Passed>& passed) {
  const std::string subject = "passing one variable by reference twice to a delegate is";
  for (const auto& [index, first] : llvm::enumerate(passed))
    for (const Passed& second : llvm::drop_begin(passed, index + 1)) {
      if (!first.place || !second.place || !mayCoincide(*first.expr, *second.expr)) continue;
      if (first.place->parts.empty()) unsupported(second.expr->where, subject);
      if (module.typeOf(first.place->parts.front()) != module.typeOf(second.place->parts.front())) continue;
      Atom coincide = Atom::ofBool(true);
      for (const auto& [one, other] : llvm::zip(first.place->parts, second.place->parts))
        coincide = test(ir::PrimOp::And, {coincide, test(ir::PrimOp::Eq, {one, other})});
      when(coincide, [&] { end(ir::Fail{text(subject + " not supported"), where}); });
    }
}

/// A delegate has one signature, so its arguments are always copied. That must not change what the program does.
void Lowerer::refuseObservableCopies() {
  for (const auto& [type, place] : copiedForDelegates_)
    for (const Function* target : llvm::make_second_range(llvm::make_range(delegateTargets_.equal_range(type))))
      if (mayReach(*target, *place))
        unsupported(place->where, "passing by reference to a delegate a variable that its target may also reach is");
}

} // namespace funarg::frontend::csharp
