#include "frontend/csharp/binding/calls.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/binding/variables.h"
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

Expr* CallBinder::bind(const ast::Invocation& syntax) {
  const auto* name = syntax.callee->as<ast::Identifier>();
  if (name && name->name == "nameof" && syntax.arguments.size() == 1 && !locals_.findLocal(name->name))
    return string(lastNameOf(*syntax.arguments.front().value));
  Expr* callee = expressions_.bindExpr(*syntax.callee);
  if (const MethodGroup* group = groupOf(callee)) {
    const At at(here, group->name.where);
    if (Expr* appended = strings_.appendInterpolation(*group, syntax.arguments)) return appended;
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

const MethodGroup* CallBinder::inheritedGroup(const MethodGroup& group, const Arguments& arguments) {
  if (!group.mayUseThis || !program.dotnet.hasMember(program.objectType, group.name.text)) return nullptr;
  Mismatch ignored;
  if (overloads_.pickAmong(group.methods, group, arguments, ignored, {})) return nullptr;
  if (const MemberGroup* statics =
          arguments.size() == 2 ? program.findMembers(program.objectType, group.name.text) : nullptr)
    return groupOf(names_.memberOf(*statics, {group.name, {}, program.objectType}));
  return hasThis() ? groupOf(names_.instanceMember(locals_.useThis(group.name.text), group.name)) : nullptr;
}

Arguments CallBinder::bindArguments(const std::vector<ast::Argument>& syntax) {
  Arguments arguments;
  for (const ast::Argument& argument : syntax) {
    const auto* declaration = argument.value->as<ast::Declaration>();
    const bool isOut = argument.refKind == RefKind::Out;
    Expr* value = nullptr;
    if (isOut && declaration) {
      value = locals_.declareDesignated(declaration->name,
                                        isVar(*declaration->type) ? nullptr : resolve(*declaration->type));
    } else if (isOut && assignments_.isDiscard(*argument.value)) {
      value = locals_.declareDesignated({}, nullptr);
    } else {
      value = expressions_.bindExpr(*argument.value);
      if (isOut || argument.refKind == RefKind::Ref) requireReferable(value);
    }
    arguments.push_back({value, argument.refKind, argument.name.text});
  }
  return arguments;
}

void CallBinder::requireReferable(Expr* place) {
  if (place->as<PropertyAccess>()) reject(place->where, "CS0206", "a property cannot be passed by reference");
  if (place->as<TupleElement>()) unsupported(place->where, "passing a tuple's element by reference is");
  assignments_.requireAssignable(place);
}

Candidate CallBinder::requireOverload(const MethodGroup& group, const Arguments& arguments) {
  Mismatch mismatch;
  if (std::optional<Candidate> chosen = overloads_.pickOverload(group, arguments, mismatch)) return *chosen;
  const bool isLibrarys = group.receiver && program.extensionMethods(group.name.text, false).empty() &&
                          (!group.owner->symbol || group.owner->symbol->isLibrary);
  if (isLibrarys && mismatch.stage < Mismatch::Body) refuseKnownMember(group.name.text, group.name.where);
  if (group.methods.empty() && (isLibrarys || !mismatch.report) && mismatch.stage < Mismatch::Body)
    names_.rejectMissingMember(group.owner, group.name, false);
  const Function* first = group.methods.empty() ? nullptr : group.methods.front();
  if (first && first->owner->isLibrary && first->owner->kind != TypeKind::Delegate && mismatch.stage < Mismatch::Body &&
      llvm::all_of(arguments, [](const Argument& argument) { return argument.value->type; }))
    reject(here, mismatch.stage == Mismatch::Count ? "CS1501" : "CS1503",
           "no overload of " + quote(group.name.text) + " takes " + describeAll(arguments));
  if (mismatch.report) mismatch.report();
  reject(here, "CS1501", "no overload of " + quote(group.name.text) + " takes these arguments");
}

Expr* CallBinder::callGroup(const MethodGroup& group, Arguments arguments) {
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
  const auto isDefined = [&](const std::string& symbol) { return program.user.defines(symbol, here); };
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
    result = operators_.sameObject(values[0], values[1]);
  else if (Expr* expanded = strings_.expandFormat(function, receiver, values))
    result = expanded;
  else
    result = call(chosen.use, receiver, std::move(values));
  return effects.empty() && !hasDiscard ? result : sequence(effects, result, temporaryScope());
}

Expr* CallBinder::callMember(Expr* receiver, const std::string& name, Arguments arguments) {
  const MethodGroup* group = groupOf(names_.instanceMember(receiver, {name, here}));
  if (!group) reject(here, "CS1955", quote(name) + " is not a method");
  return callGroup(*group, std::move(arguments));
}

Expr* CallBinder::receiverFor(const MethodGroup& group, const Function& function) {
  if (function.kind == FunctionKind::Local) locals_.useLocalFunction(function);
  if (function.kind != FunctionKind::Method) return group.receiver;
  if (function.isStatic && group.receiver)
    reject(here, "CS0176", quote(function.name) + " is static, so it is reached through its type");
  if (function.isStatic || group.receiver) return group.receiver;
  if (!group.mayUseThis) reject(here, "CS0120", quote(function.name) + " is not static, so it needs an object");
  return locals_.useThis(function.name);
}

Exprs CallBinder::arrangeArguments(const Candidate& candidate, const Arguments& arguments, Expr*& receiver,
                                   Exprs& effects) {
  Function& function = *candidate.use.function;
  const bool isReordered = needsTemporaries(candidate, arguments);
  if (isReordered && receiver) receiver = hold(receiver, effects);
  Exprs values(function.parameters.size());
  Exprs rest;
  for (const auto& [argument, index, target] : llvm::zip(arguments, candidate.parameterOf, candidate.targets)) {
    const bool isPlace = function.parameters[index].isByReference();
    Expr* value = isPlace && argument.value->type ? argument.value : conversions_.convert(argument.value, target);
    if (isReordered) value = isPlace ? assignments_.stabilize(value, effects) : hold(value, effects);
    if (candidate.isExpanded && index + 1 == values.size())
      rest.push_back(value);
    else
      values[index] = value;
  }
  for (auto&& [value, parameter] : llvm::zip(values, function.parameters)) {
    if (value) continue;
    const Type* type = program.types.substitute(parameter.type, candidate.use.substitution());
    value = parameter.isParams ? creation_.arrayOf(type->element(), rest)
                               : functions_.defaultArgument(function, parameter, type);
    if (parameter.isCallerMemberName && context_.memberName) {
      if (!ir::isIdentifierPart(context_.memberName->back()) && *context_.memberName != "<Main>$")
        unsupported(here, "`CallerMemberName` inside an operator is");
      value = conversions_.convert(string(*context_.memberName), type);
    }
    if (auto* array = value->as<NewArray>()) array->isSpan = function.owner->isLibrary;
  }
  return values;
}

} // namespace funarg::frontend::csharp
