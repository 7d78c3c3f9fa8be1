// Binds calls and their arguments.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/model/unsupported.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

std::string lastNameOf(const ast::Expr& syntax) {
  if (const auto* name = syntax.as<ast::Identifier>()) return name->name;
  if (const auto* access = syntax.as<ast::MemberAccess>()) return access->name.text;
  reject(syntax.where, "CS8081", "this has no name");
}

/// Whether the C# compiler takes it that evaluating `value` out of turn changes nothing.
bool isSafeToReorder(const Expr* value) {
  if (const MethodGroup* group = groupOf(value)) return !group->receiver || group->receiver->as<Literal>();
  return value->as<Literal>() || lambdaOf(value) || isNullLiteral(value);
}

bool needsTemporaries(const Candidate& candidate, const Arguments& arguments) {
  std::vector<size_t> order;
  for (const auto& [argument, index] : llvm::zip(arguments, candidate.parameterOf))
    if (!isSafeToReorder(argument.value)) order.push_back(index);
  return !llvm::is_sorted(order);
}

std::string describeAll(const Arguments& arguments) {
  std::vector<std::string> types;
  for (const Argument& argument : arguments)
    types.push_back((argument.refKind == RefKind::None  ? ""
                     : argument.refKind == RefKind::Out ? "out "
                                                        : "ref ") +
                    nameOf(argument.value->type));
  return quote("(" + llvm::join(types, ", ") + ")");
}

} // namespace

Expr* Binder::bind(const ast::Invocation& syntax) {
  const auto* name = syntax.callee->as<ast::Identifier>();
  if (name && name->name == "nameof" && syntax.arguments.size() == 1 && !findLocal(name->name))
    return string(lastNameOf(*syntax.arguments.front().value));
  Expr* callee = bindExpr(*syntax.callee);
  if (const MethodGroup* group = groupOf(callee)) {
    const At at(here, group->name.where);
    if (Expr* appended = appendInterpolation(*group, syntax.arguments)) return appended;
    const Arguments arguments = bindArguments(syntax.arguments);
    const MethodGroup* inherited = inheritedGroup(*group, arguments);
    return callGroup(inherited ? *inherited : *group, arguments);
  }
  if (callee->type && callee->type->is(TypeKind::Delegate))
    return callMember(callee, "Invoke", bindArguments(syntax.arguments));
  const auto* access = callee->as<PropertyAccess>();
  if (const auto* member = syntax.callee->as<ast::MemberAccess>(); member && (access || callee->as<FieldAccess>()))
    if (!program.extensionMethods(member->name.text, false).empty()) {
      Expr* receiver = access ? access->receiver : callee->as<FieldAccess>()->receiver;
      if (receiver)
        return callGroup(
            {member->name, {}, receiver->type, program.resolveTypes(member->typeArguments, site()), receiver},
            bindArguments(syntax.arguments));
    }
  if (!access) reject(here, "CS0149", describe(callee) + " cannot be called");
  if (access->property->owner->isLibrary) refuseKnownMember(access->property->name, callee->where);
  reject(here, "CS1955", quote(access->property->name) + " is a property, and cannot be called");
}

const MethodGroup* Binder::inheritedGroup(const MethodGroup& group, const Arguments& arguments) {
  if (!group.mayUseThis || !program.dotnet.hasMember(program.objectType, group.name.text)) return nullptr;
  Mismatch ignored;
  if (pickAmong(group.methods, group, arguments, ignored, {})) return nullptr;
  if (const MemberGroup* statics =
          arguments.size() == 2 ? program.findMembers(program.objectType, group.name.text) : nullptr)
    return groupOf(memberOf(*statics, {group.name, {}, program.objectType}));
  return hasThis() ? groupOf(instanceMember(useThis(group.name.text), group.name)) : nullptr;
}

Arguments Binder::bindArguments(const std::vector<ast::Argument>& syntax) {
  Arguments arguments;
  for (const ast::Argument& argument : syntax) {
    const auto* declaration = argument.value->as<ast::Declaration>();
    const bool isOut = argument.refKind == RefKind::Out;
    Expr* value = nullptr;
    if (isOut && declaration) {
      value = declareDesignated(declaration->name, isVar(*declaration->type) ? nullptr : resolve(*declaration->type));
    } else if (isOut && isDiscard(*argument.value)) {
      value = declareDesignated({}, nullptr);
    } else {
      value = bindExpr(*argument.value);
      if (isOut || argument.refKind == RefKind::Ref) requireReferable(value);
    }
    arguments.push_back({value, argument.refKind, argument.name.text});
  }
  return arguments;
}

void Binder::requireReferable(Expr* place) {
  if (place->as<PropertyAccess>()) reject(place->where, "CS0206", "a property cannot be passed by reference");
  if (place->as<TupleElement>()) unsupported(place->where, "passing a tuple's element by reference is");
  requireAssignable(place);
}

Candidate Binder::requireOverload(const MethodGroup& group, const Arguments& arguments) {
  Mismatch mismatch;
  if (std::optional<Candidate> chosen = pickOverload(group, arguments, mismatch)) return *chosen;
  const bool isLibrarys = group.receiver && program.extensionMethods(group.name.text, false).empty() &&
                          (!group.owner->symbol || group.owner->symbol->isLibrary);
  if (isLibrarys && mismatch.stage < Mismatch::Body) refuseKnownMember(group.name.text, group.name.where);
  if (group.methods.empty() && (isLibrarys || !mismatch.report) && mismatch.stage < Mismatch::Body)
    rejectMissingMember(group.owner, group.name, false);
  const Function* first = group.methods.empty() ? nullptr : group.methods.front();
  if (first && first->owner->isLibrary && first->owner->kind != TypeKind::Delegate && mismatch.stage < Mismatch::Body &&
      llvm::all_of(arguments, [](const Argument& argument) { return argument.value->type; }))
    reject(here, mismatch.stage == Mismatch::Count ? "CS1501" : "CS1503",
           "no overload of " + quote(group.name.text) + " takes " + describeAll(arguments));
  if (mismatch.report) mismatch.report();
  reject(here, "CS1501", "no overload of " + quote(group.name.text) + " takes these arguments");
}

Expr* Binder::callGroup(const MethodGroup& group, Arguments arguments) {
  const Candidate chosen = requireOverload(group, arguments);
  const Function& function = *chosen.use.function;
  if (chosen.takesReceiver) arguments.insert(arguments.begin(), {group.receiver});
  Expr* receiver = chosen.takesReceiver ? nullptr : receiverFor(group, function);
  Exprs effects;
  Exprs values = arrangeArguments(chosen, arguments, receiver, effects);
  bool hasDiscard = false;
  for (const auto& [value, parameter] : llvm::zip(values, function.parameters))
    hasDiscard |= parameter.refKind == RefKind::Out && value->variable() && !value->variable()->scope;

  // A conditional call is dropped, arguments and all.
  const std::vector<std::string>& conditions = function.attributes.conditions;
  const auto isDefined = [&](const std::string& symbol) { return llvm::is_contained(program.user.symbols, symbol); };
  if (!conditions.empty() && llvm::none_of(conditions, isDefined)) return sequence({}, nullptr);

  const bool isInvoke = function.owner->kind == TypeKind::Delegate;
  const auto mayBeCalled = [](const Type* type) { return type->is(TypeKind::Delegate); };
  noteCall(&function);
  context_.function->footprint.runsDelegates |=
      isInvoke || (function.owner->isLibrary && llvm::any_of(chosen.targets, mayBeCalled));
  context_.function->footprint.touchesElements |=
      llvm::any_of(chosen.targets, [](const Type* type) { return type->is(TypeKind::Array); });

  Expr* result = nullptr;
  if (isInvoke)
    result = node(program.signatureOf(receiver->type).result, Invoke{receiver, std::move(values)});
  else if (function.owner->kind == TypeKind::Object && function.name == "ReferenceEquals")
    result = sameObject(values[0], values[1]);
  else if (Expr* expanded = expandFormat(function, receiver, values))
    result = expanded;
  else
    result = call(chosen.use, receiver, std::move(values));
  return effects.empty() && !hasDiscard ? result : sequence(effects, result, temporaryScope());
}

void Binder::noteCall(const Function* callee) {
  if (callee && !callee->owner->isLibrary) context_.function->footprint.callees.insert(callee);
}

Expr* Binder::callMember(Expr* receiver, const std::string& name, Arguments arguments) {
  const MethodGroup* group = groupOf(instanceMember(receiver, {name, here}));
  if (!group) reject(here, "CS1955", quote(name) + " is not a method");
  return callGroup(*group, std::move(arguments));
}

Expr* Binder::receiverFor(const MethodGroup& group, const Function& function) {
  if (function.kind == FunctionKind::Local) useLocalFunction(function);
  if (function.kind != FunctionKind::Method) return group.receiver;
  if (function.isStatic && group.receiver)
    reject(here, "CS0176", quote(function.name) + " is static, so it is reached through its type");
  if (function.isStatic || group.receiver) return group.receiver;
  if (!group.mayUseThis) reject(here, "CS0120", quote(function.name) + " is not static, so it needs an object");
  return useThis(function.name);
}

Exprs Binder::arrangeArguments(const Candidate& candidate, const Arguments& arguments, Expr*& receiver,
                               Exprs& effects) {
  Function& function = *candidate.use.function;
  const bool isReordered = needsTemporaries(candidate, arguments);
  if (isReordered && receiver) receiver = hold(receiver, effects);
  Exprs values(function.parameters.size());
  Exprs rest;
  for (const auto& [argument, index, target] : llvm::zip(arguments, candidate.parameterOf, candidate.targets)) {
    const bool isPlace = function.parameters[index].isByReference();
    Expr* value = isPlace && argument.value->type ? argument.value : convert(argument.value, target);
    if (isReordered) value = isPlace ? stabilize(value, effects) : hold(value, effects);
    if (candidate.isExpanded && index + 1 == values.size())
      rest.push_back(value);
    else
      values[index] = value;
  }
  for (auto&& [value, parameter] : llvm::zip(values, function.parameters)) {
    if (value) continue;
    const Type* type = program.types.substitute(parameter.type, candidate.use.substitution());
    value = parameter.isParams ? arrayOf(type->element(), rest) : defaultArgument(function, parameter, type);
    if (parameter.isCallerMemberName && context_.memberName) {
      if (!ir::isIdentifierPart(context_.memberName->back()) && *context_.memberName != "<Main>$")
        unsupported(here, "`CallerMemberName` inside an operator is");
      value = convert(string(*context_.memberName), type);
    }
    if (auto* array = value->as<NewArray>()) array->isSpan = function.owner->isLibrary;
  }
  return values;
}

} // namespace funarg::frontend::csharp
