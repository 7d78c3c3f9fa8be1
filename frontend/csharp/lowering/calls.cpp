#include "frontend/csharp/lowering/calls.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/places.h"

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

std::vector<const Function*> overridesIn(Program& program) {
  std::vector<const Function*> overrides;
  for (TypeSymbol* symbol : program.userTypes())
    llvm::copy_if(program.membersOf(symbol).functions, std::back_inserter(overrides),
                  [](const Function* function) { return function->isOverride; });
  return overrides;
}

/// Whether running `callee` may read or write `place` other than through a parameter.
bool CallLowering::mayReach(const Function& callee, const Expr& place) const {
  // No closure can yet hold a variable that the argument itself declares.
  const Variable* variable = place.variable();
  if (callee.owner->isLibrary || (variable && (!variable->isCaptured || place.as<Local>()->isDeclaration)))
    return false;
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

Atom CallLowering::lowerCall(const Call& node) {
  const FunctionUse use = closed(node.callee);
  const Function& function = *use.function;
  const bool isConstructor = function.kind == FunctionKind::Constructor;
  const bool chains = isConstructor && node.receiver && frame_->creation;
  Atoms args;
  if (node.receiver && !chains) args.push_back(expressions_.lower(*node.receiver));
  const std::vector<Passed> passed = evaluateArguments(node.arguments, function.parameters);
  for (const auto& [argument, parameter] : llvm::zip(node.arguments, function.parameters)) {
    const auto isSamePlace = [&](const Passed& other) { return other.place && mayCoincide(*argument, *other.expr); };
    if (parameter.refKind == RefKind::In && mayChange(*argument) &&
        (mayReach(function, *argument) || llvm::any_of(passed, isSamePlace)))
      unsupported(argument->where, "passing as `in` a variable that the callee may also reach is");
  }
  if (where.isUsers()) blame_ = where;
  if (!args.empty()) checkNotNull(args.front());
  if (isConstructor && !node.receiver && bodies_.capturesThisInConstructors(use.owner))
    args.push_back(blankObject(use.owner));

  const bool isInitializer = isConstructor && !args.empty();
  const Aliases aliases = chooseAliases(function, passed);
  const auto isVariable = [](const std::optional<Place>& place) { return place && place->kind == Place::Variable; };
  const Atom result = pass(passed, function.parameters, aliases, args, [&](Atoms all) -> Atom {
    if (!aliases.empty() && (function.isCapturingLocal() || llvm::any_of(aliases, isVariable)))
      return callInPlace(use, aliases, std::move(all));
    if (aliases.empty() && !isConstructor) return callFunction(use, std::move(all));
    const llvm::SaveAndRestore at(where, chains ? atCaller() : where);
    return call(functions_.functionFor(use, aliases, isConstructor && !isInitializer), std::move(all));
  });
  if (chains) frame_->creation->object = result;
  if (isConstructor && !isInitializer) assumeNotNull(result);
  return isInitializer && !node.receiver ? args.front() : result;
}

Atom CallLowering::blankObject(const Type* type) {
  Atoms fields;
  for (const ir::Field& field : module.types.record(typeOf(type)).fields) fields.push_back(Atom::zero(field.type));
  return emitFresh(typeOf(type), ir::New{std::move(fields)});
}

Atom CallLowering::lowerInvoke(const Invoke& node) {
  const Type* type = closed(node.delegate->type);
  const Atom delegate = expressions_.lower(*node.delegate);
  const std::vector<Parameter>& parameters = program_.signatureOf(type).parameters;
  const std::vector<Passed> passed = evaluateArguments(node.arguments, parameters);
  refuseCoincidingCopies(passed);
  for (const auto& [argument, parameter] : llvm::zip(passed, parameters))
    if (argument.place || (parameter.refKind == RefKind::In && mayChange(*argument.expr)))
      copiedForDelegates_.emplace_back(variance_.representative(type), argument.expr);
  return pass(passed, parameters, {}, {},
              [&](Atoms args) { return delegates_.invoke(delegate, type, std::move(args)); });
}

std::vector<CallLowering::Passed> CallLowering::evaluateArguments(const Exprs& arguments,
                                                                  const std::vector<Parameter>& parameters) {
  std::vector<Passed> passed;
  for (const auto& [argument, parameter] : llvm::zip(arguments, parameters)) {
    if (!parameter.isByReference()) {
      passed.push_back({expressions_.lower(*argument), std::nullopt, argument});
      continue;
    }
    const Place& place = *passed.emplace_back(Passed{{}, places_.placeOf(*argument), argument}).place;
    if (!place.parts.empty()) checkNotNull(place.parts.front());
  }
  return passed;
}

/// Empty if copies will do.
Aliases CallLowering::chooseAliases(const Function& callee, const std::vector<Passed>& passed) {
  Aliases aliases;
  if (callee.owner->isLibrary) return aliases;
  for (const auto& [index, argument] : llvm::enumerate(passed)) {
    if (!argument.place) continue;
    const auto coincides = [one = &argument](const Passed& other) {
      return other.place && &other != one && mayCoincide(*one->expr, *other.expr);
    };
    if (!argument.place->isAlias && !mayReach(callee, *argument.expr) && llvm::none_of(passed, coincides)) continue;
    aliases.resize(passed.size());
    aliases[index] = argument.place->variable ? places_.storageOf(*argument.place->variable) : *argument.place;
  }
  return aliases;
}

Atom CallLowering::pass(const std::vector<Passed>& passed, const std::vector<Parameter>& parameters,
                        const Aliases& aliases, Atoms args, llvm::function_ref<Atom(Atoms)> call) {
  std::vector<const Place*> copies;
  for (const auto& [index, argument, parameter] : llvm::enumerate(passed, parameters)) {
    if (!argument.place) {
      args.push_back(argument.value);
    } else if (!aliases.empty() && aliases[index]) {
      llvm::append_range(args, aliases[index]->parts);
    } else {
      if (parameter.refKind == RefKind::Ref) args.push_back(places_.load(*argument.place));
      copies.push_back(&*argument.place);
    }
  }
  const Atom results = call(std::move(args));
  for (const auto& [index, place] : llvm::enumerate(copies)) places_.store(*place, getField(results, index + 1));
  return copies.empty() ? results : getField(results, 0);
}

Atom CallLowering::callFunction(const FunctionUse& use, Atoms args) {
  const Function& function = *use.function;
  if (function.isCapturingLocal()) return delegates_.apply(localFunctions_.localFunction(use), std::move(args));
  if (function.isIntrinsic) return intrinsics_.intrinsic(use, args);
  if (function.owner->kind == TypeKind::Delegate)
    return delegates_.invoke(args.front(), use.owner, {args.begin() + 1, args.end()});
  return call(functions_.functionFor(use), std::move(args));
}

Atom CallLowering::callInPlace(const FunctionUse& use, const Aliases& aliases, Atoms args) {
  if (use.function->kind == FunctionKind::Constructor)
    unsupported(blame_, "passing a captured variable by reference to a constructor that may also reach it is");
  const InstanceKey key{"", use, {}, functions_.shapesOf(aliases)};
  if (const auto recursive = inPlace_.find(key); recursive != inPlace_.end())
    return delegates_.apply(recursive->second, args);
  if (inPlace_.size() >= maxInPlaceDepth || ++inPlaceCount_ > maxInPlaceCount)
    unsupported(blame_, "passing a captured variable by reference through so many calls is");
  std::vector<ir::TypeId> params;
  for (const Atom& arg : args) params.push_back(module.typeOf(arg));
  const ir::TypeId result = representation_.functionTypeOf(bodies_.signatureOf(use, aliases)).result;
  const ir::VarId name = inPlace_[key] = module.newVariable(module.types.function(params, result), use.function->name);
  append(localFunctions_.lowerLocalFunction(name, use, aliases));
  inPlace_.erase(key);
  return delegates_.apply(name, std::move(args));
}

/// Whether two fields or elements are one shows only when the program runs.
void CallLowering::refuseCoincidingCopies(const std::vector<Passed>& passed) {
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
void CallLowering::refuseObservableCopies() {
  for (const auto& [type, place] : copiedForDelegates_)
    for (const Function* target : llvm::make_second_range(llvm::make_range(delegateTargets_.equal_range(type))))
      if (mayReach(*target, *place))
        unsupported(place->where, "passing by reference to a delegate a variable that its target may also reach is");
}

void CallLowering::noteDelegateTarget(const Type* delegate, const Function& target) {
  delegateTargets_.emplace(variance_.representative(delegate), &target);
}

} // namespace funarg::frontend::csharp
