#include "frontend/csharp/binding/calls.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/hierarchy.h"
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
  Expr* callee = expressions_.valueOf(names_.bindMeaning(*syntax.callee, /*isInvoked=*/true));
  if (isUnknown(callee)) return callUnknown(callee, bindArguments(syntax.arguments));
  if (const MethodGroup* group = groupOf(callee)) {
    const At at(here, group->name.where);
    if (Expr* appended = strings_.appendInterpolation(*group, syntax.arguments)) return appended;
    return callGroup(*group, bindArguments(syntax.arguments));
  }
  if (callee->type && callee->type->is(TypeKind::Delegate))
    return callMember(callee, "Invoke", bindArguments(syntax.arguments));
  const auto* access = callee->as<PropertyAccess>();

  if (!access) reject(here, "CS0149", describe(callee) + " cannot be called");
  if (access->property->owner->isLibrary) refuseKnownMember(access->property->name, callee->where);
  reject(here, "CS1955", quote(access->property->name) + " is a property, and cannot be called");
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
      if (argument.refKind != RefKind::None)
        recovery_.attempt(value, nullptr, [&] {
          assignments_.requireReferable(value, argument.refKind);
          return value;
        });
    }
    arguments.push_back({value, argument.refKind, argument.name.text, false, argument.text});
  }
  return arguments;
}

Candidate CallBinder::requireOverload(const MethodGroup& group, const Arguments& arguments) {
  Mismatch mismatch;
  if (std::optional<Candidate> chosen = overloads_.pickOverload(group, arguments, mismatch)) return *chosen;
  const bool isLibrarys = group.receiver && program.extensionMethods(group.name.text, false).empty() &&
                          (!group.owner->symbol || group.owner->symbol->isLibrary ||
                           viewAs(group.owner, program.findLibraryType("IEnumerable")));
  if (isLibrarys && group.owner->kind > TypeKind::Double && mismatch.stage < Mismatch::Body)
    refuseKnownMember(group.name.text, group.name.where);
  if (group.methods.empty() && (isLibrarys || !mismatch.report) && mismatch.stage < Mismatch::Body)
    names_.rejectMissingMember(group.owner, group.name, false);
  const Function* first = group.methods.empty() ? nullptr : group.methods.front().function;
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
  if (chosen.takesReceiver && function.parameters.front().refKind == RefKind::Ref)
    assignments_.requireReferable(group.receiver, RefKind::Ref);
  if (chosen.takesReceiver) arguments.insert(arguments.begin(), {group.receiver});
  Expr* receiver = chosen.takesReceiver ? nullptr : receiverFor(group, function);
  // A task keeps the exception that ends it, for the program to look at.
  program.hasHandlers |= function.owner->namespaceName.starts_with("System.Threading") && function.owner->isLibrary &&
                         !context_.function->owner->isLibrary;
  Exprs effects;
  Exprs values = arrangeArguments(chosen, arguments, receiver, effects);
  bool hasDiscard = false;
  for (const auto& [value, parameter] : llvm::zip(values, function.parameters)) {
    const Variable* variable = value->as<AddressOf>() ? value->as<AddressOf>()->place->variable() : nullptr;
    hasDiscard |= parameter.refKind == RefKind::Out && variable && !variable->scope;
  }

  // A conditional call is dropped, arguments and all.
  const std::vector<std::string>& conditions = function.attributes.conditions;
  const auto isDefined = [&](const std::string& symbol) { return program.user.defines(symbol, here); };
  if (!conditions.empty() && llvm::none_of(conditions, isDefined)) return sequence({}, nullptr);

  const auto inSequence = [&](Expr* value) {
    return effects.empty() && !hasDiscard ? value : sequence(effects, value, temporaryScope());
  };
  Expr* result = nullptr;
  if (function.owner->kind == TypeKind::Delegate) {
    const Signature& signature = program.signatureOf(chosen.use.owner);
    result = node(passedAs(signature.result, signature.resultRefKind), Invoke{receiver, std::move(values)});
    result = dereferenced(result, signature.resultRefKind);
  } else if (function.owner->kind == TypeKind::Object && function.name == "ReferenceEquals") {
    result = operators_.sameObject(values[0], values[1]);
  } else if (Expr* expanded = strings_.expandFormat(function, receiver, values)) {
    result = expanded;
  } else {
    result = call(chosen.use, receiver, std::move(values), chosen.takesReceiver ? nullptr : group.resolvedIn());
  }
  if (function.resultRefKind == RefKind::None) return inSequence(result);
  result->as<Dereference>()->address = inSequence(result->as<Dereference>()->address);
  return result;
}

Expr* CallBinder::callMember(Expr* receiver, const std::string& name, Arguments arguments) {
  if (isUnknown(receiver)) return callUnknown(receiver, arguments);
  const MethodGroup* group = groupOf(names_.instanceMember(receiver, {name, here}));
  if (!group) reject(here, "CS1955", quote(name) + " is not a method");
  return callGroup(*group, std::move(arguments));
}

Expr* CallBinder::callUnknown(Expr* callee, const Arguments& arguments, const Type* result) {
  Exprs parts{callee};
  for (const Argument& argument : arguments) parts.push_back(recovery_.settle(argument.value));
  return unknown(std::move(parts), result);
}

Expr* CallBinder::receiverFor(const MethodGroup& group, const Function& function) {
  if (function.kind == FunctionKind::Local) locals_.useLocalFunction(function);
  if (function.kind != FunctionKind::Method) return group.receiver;
  if (function.isStatic && group.receiver)
    reject(here, "CS0176", quote(function.name) + " is static, so it is reached through its type");
  if (group.isOfBase && function.isAbstract)
    reject(here, "CS0205", "the base's " + quote(function.name) + " is abstract");
  if (function.isStatic || group.receiver) return receiverOf(function, group.receiver);
  if (!group.mayUseThis) reject(here, "CS0120", quote(function.name) + " is not static, so it needs an object");
  return receiverOf(function, locals_.useThis(function.name));
}

Exprs CallBinder::arrangeArguments(const Candidate& candidate, const Arguments& arguments, Expr*& receiver,
                                   Exprs& effects) {
  Function& function = *candidate.use.function;
  const bool isReordered = needsTemporaries(candidate, arguments);
  if (isReordered) receiver = holdReceiver(receiver, effects);
  Exprs values(function.parameters.size());
  Exprs rest;
  for (const auto& [argument, index, target] : llvm::zip(arguments, candidate.parameterOf, candidate.targets)) {
    const bool isPlace = argument.refKind != RefKind::None && argument.value->type;
    Expr* value = isPlace ? argument.value : conversions_.convert(argument.value, target);
    if (function.parameters[index].isByReference()) value = addressOf(value);
    if (isReordered) value = hold(value, effects);
    if (candidate.isExpanded && index + 1 == values.size())
      rest.push_back(value);
    else
      values[index] = value;
  }
  for (auto&& [value, parameter] : llvm::zip(values, function.parameters)) {
    if (value) continue;
    const Type* type = program.types.substitute(parameter.type, candidate.use.substitution());
    value = parameter.isParams ? creation_.paramsOf(type, rest, function.owner->isLibrary)
                               : functions_.defaultArgument(function, parameter, type);
    if (Expr* info = parameter.syntax ? callerInfo(*parameter.syntax, candidate, arguments) : nullptr)
      value = conversions_.convert(info, type);
    if (parameter.isByReference()) value = addressOf(value);
  }
  return values;
}

Expr* CallBinder::callerInfo(const ast::Parameter& parameter, const Candidate& candidate, const Arguments& arguments) {
  if (parameter.isCallerLineNumber) {
    const auto isFile = [&](const ast::NamespaceBody& body) { return body.name.empty() && !(here < body.begin); };
    return integer(here.line + 1 - llvm::find_if(llvm::reverse(program.user.bodies), isFile)->begin.line);
  }
  if (parameter.isCallerMemberName && context_.memberName) {
    if (!ir::isIdentifierPart(context_.memberName->back()) && *context_.memberName != "<Main>$")
      unsupported(here, "`CallerMemberName` inside an operator is");
    return string(*context_.memberName);
  }
  if (parameter.callerArgument.empty()) return nullptr;
  for (const auto& [argument, index] : llvm::zip(arguments, candidate.parameterOf)) {
    if (candidate.use.function->parameters[index].name != parameter.callerArgument) continue;
    if (!argument.text) unsupported(here, "`CallerArgumentExpression` of a receiver or an implied argument is");
    return string(std::string(*argument.text));
  }
  return nullptr;
}

} // namespace funarg::frontend::csharp
