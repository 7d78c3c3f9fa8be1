#include "frontend/csharp/binding/conversions.h"

#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/model/convertible.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// An `int` constant fits a `byte` if it is in range, and 0 fits any enum.
bool constantFits(const Expr* expr, const Type* type) {
  const auto* value = expr->type->is(TypeKind::Int) ? expr->constant<int64_t>() : nullptr;
  if (!value) return false;
  return type->is(TypeKind::Enum) ? *value == 0 : type->is(TypeKind::Byte) && *value >= 0 && *value <= UINT8_MAX;
}

/// The elements of a tuple that is written out, if `type` has as many.
const Exprs* matchingElements(const Expr* expr, const Type* type) {
  const auto* tuple = expr->as<NewTuple>();
  return tuple && type->is(TypeKind::Tuple) && tuple->elements.size() == type->arguments.size() ? &tuple->elements
                                                                                                : nullptr;
}

/// `GetInvocationList` gives an array of the delegate's own type, which may be taken as a `Delegate[]`.
bool isInvocationList(const Expr* expr) {
  const Function* callee = expr->as<Call>() ? expr->as<Call>()->callee.function : nullptr;
  return callee && callee->owner->isLibrary && callee->name == "GetInvocationList";
}

} // namespace

bool Conversions::converts(Expr* expr, const Type* type) {
  if (isAbsent(type) && expr->type) return program.dotnet.converts(expr->type, type);
  if (const TargetTyping* typing = expr->targetTyping) {
    const Scoped scoped(context_, typing->context);
    if (typing->accepts(type)) return true;
  }
  const Type* plain = type->withoutNullable();
  if (const Exprs* elements = matchingElements(expr, plain))
    return std::equal(elements->begin(), elements->end(), plain->arguments.begin(),
                      [&](Expr* element, const Type* target) { return converts(element, target); });
  return expr->type && (isImplicitlyConvertible(expr->type, type) || constantFits(expr, plain) ||
                        findUserConversion(expr->type, type, false));
}

Expr* Conversions::convert(Expr* expr, const Type* type) {
  if (expr->type == type && type != program.voidType) return expr;
  const At at(here, expr->where);
  if (const TargetTyping* typing = expr->targetTyping) {
    const Scoped scoped(context_, typing->context);
    if (!expr->type || typing->accepts(type)) return typing->convert(type);
  }
  const Type* plain = type->withoutNullable();
  if (const Exprs* elements = matchingElements(expr, plain)) {
    Exprs converted;
    for (const auto& [element, target] : llvm::zip(*elements, plain->arguments))
      converted.push_back(convert(element, target));
    return conversion(node(plain, NewTuple{std::move(converted)}), type);
  }
  if (!expr->type) rejectConversion(expr, type);
  if (constantFits(expr, plain)) return conversion(conversion(expr, plain), type);
  if (isImplicitlyConvertible(expr->type, type)) {
    if (!isInvocationList(expr) || !type->is(TypeKind::Array)) return conversion(expr, type);
    return callLibrary("Multicast", "Widen", {expr}, {expr->type->element(), type->element()});
  }
  if (const auto method = findUserConversion(expr->type, type, false)) return applyUserConversion(*method, expr, type);
  rejectConversion(expr, type);
}

Expr* Conversions::cast(Expr* expr, const Type* type) {
  if (!expr->type || converts(expr, type)) return convert(expr, type);
  if (isExplicitlyConvertible(expr->type, type)) return conversion(expr, type);
  if (const auto method = findUserConversion(expr->type, type, true)) return applyUserConversion(*method, expr, type);
  reject(here, "CS0030", quote(expr->type) + " cannot be cast to " + quote(type));
}

void Conversions::rejectConversion(const Expr* expr, const Type* type) {
  const std::string start = describe(expr) + " cannot be converted to " + quote(type);
  if (expr->type && isExplicitlyConvertible(expr->type, type)) reject(expr->where, "CS0266", start + " without a cast");
  reject(expr->where, "CS0029", start);
}

std::optional<FunctionUse> Conversions::findUserConversion(const Type* from, const Type* to, bool isExplicit) {
  std::optional<FunctionUse> best;
  for (const Type* owner : {from, to}) {
    const MemberGroup* members =
        owner->is(TypeKind::Class) ? program.findMembers(owner, isExplicit ? "explicit" : "implicit") : nullptr;
    if (!members) continue;
    for (Function* method : members->methods) {
      if (method->parameters.size() != 1) continue;
      const Type* source = program.typeOfMember(method->parameters.front().type, owner);
      const Type* result = program.typeOfMember(method->result, owner);
      if (identical(from, source) && identical(result, to)) return FunctionUse{method, owner};
      if (!best && isImplicitlyConvertible(from, source) && isImplicitlyConvertible(result, to))
        best = FunctionUse{method, owner};
    }
  }
  return best;
}

Expr* Conversions::applyUserConversion(const FunctionUse& method, Expr* expr, const Type* type) {
  noteCall(method.function);
  const Type* source = program.typeOfMember(method.function->parameters.front().type, method.owner);
  return conversion(call(method, nullptr, {conversion(expr, source)}), type);
}

const Type* Conversions::naturalType(Expr* expr) {
  if (expr->type) return expr->type;
  if (const MethodGroup* group = groupOf(expr)) return groups_.typeOfGroup(*group);
  UnboundLambda* lambda = lambdaOf(expr);
  if (!lambda || !lambda->isExplicitlyTyped()) return nullptr;
  Mismatch mismatch;
  const Type* result = lambdas_.inferredResult(*lambda, lambda->parameters, mismatch);
  if (mismatch.report) mismatch.report();
  return result ? lambdas_.delegateTypeFor(lambda->parameters, result) : nullptr;
}

Expr* Conversions::requireType(Expr* expr) {
  if (expr->type == program.voidType) reject(expr->where, "CS0815", "this gives `void`, where a value is needed");
  if (const Type* type = naturalType(expr)) return convert(expr, type);
  if (lambdaOf(expr) || groupOf(expr))
    reject(expr->where, "CS8917", "the delegate type of " + describe(expr) + " cannot be inferred");
  reject(expr->where, "CS0815", "the type of " + describe(expr) + " cannot be inferred");
}

const Type* Conversions::commonType(const Exprs& values) {
  llvm::SetVector<const Type*> candidates;
  for (const Expr* value : values)
    if (value->type) candidates.insert(value->type);
  const Type* best = nullptr;
  for (const Type* candidate : candidates) {
    if (!llvm::all_of(values, [&](Expr* value) { return value->type == candidate || converts(value, candidate); }))
      continue;
    if (!best || (!identical(best, candidate) && isImplicitlyConvertible(best, candidate))) best = candidate;
  }
  return best;
}

} // namespace funarg::frontend::csharp
