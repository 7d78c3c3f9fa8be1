#include "frontend/csharp/binding/conversions.h"

#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// An `int` constant fits any integer type that holds it, a `long` one fits `ulong` likewise, and 0 fits any enum.
bool constantFits(const Expr* expr, const Type* type) {
  const auto* value = expr->type->isIntegral() && !expr->type->is(TypeKind::Char) ? expr->constant<int64_t>() : nullptr;
  if (!value) return false;
  if (type->is(TypeKind::Enum)) return *value == 0;
  const bool narrows = expr->type->is(TypeKind::Int) ? type->isIntegral() && !type->is(TypeKind::Char)
                                                     : expr->type->is(TypeKind::Long) && type->is(TypeKind::ULong);
  return narrows && *value >= rangeOf(type).lowest && std::cmp_less_equal(*value, rangeOf(type).highest);
}

/// The elements of a tuple that is written out, if `type` has as many.
const Exprs* matchingElements(const Expr* expr, const Type* type) {
  const auto* tuple = expr->as<NewTuple>();
  return tuple && type->is(TypeKind::Tuple) && tuple->elements.size() == type->arguments.size() ? &tuple->elements
                                                                                                : nullptr;
}

} // namespace

bool Conversions::converts(Expr* expr, const Type* type) {
  if (type->is(TypeKind::Unknown) || isUnknown(expr)) return true;
  if (isAbsent(type) && expr->type) return program.dotnet.converts(expr->type, type);
  return convertsByStandard(expr, type) || userConversion(expr, type, false);
}

bool Conversions::convertsByStandard(Expr* expr, const Type* type) {
  if (const TargetTyping* typing = expr->targetTyping) {
    const Scoped scoped(context_, typing->context);
    if (typing->accepts(type)) return true;
  }
  const Type* plain = type->withoutNullable();
  if (const Exprs* elements = matchingElements(expr, plain))
    return std::equal(elements->begin(), elements->end(), plain->arguments.begin(),
                      [&](Expr* element, const Type* target) { return converts(element, target); });
  return expr->type && (isImplicitlyConvertible(expr->type, type) || constantFits(expr, plain));
}

Expr* Conversions::convert(Expr* expr, const Type* type) {
  if (expr->type == type && type != program.voidType) return expr;
  const At at(here, expr->where);
  if (UnboundLambda* lambda = lambdaOf(expr); lambda && type->is(TypeKind::Unknown))
    return lambdas_.settle(*lambda, nullptr, type);
  if (type->is(TypeKind::Unknown) || isUnknown(expr)) return unknown({recovery_.settle(expr)}, type);
  if (const TargetTyping* typing = expr->targetTyping) {
    const Scoped scoped(context_, typing->context);
    if (typing->accepts(type) || (!expr->type && !userConversion(expr, type, false))) return typing->convert(type);
  }
  const Type* plain = type->withoutNullable();
  if (const Exprs* elements = matchingElements(expr, plain)) {
    Exprs converted;
    for (const auto& [element, target] : llvm::zip(*elements, plain->arguments))
      converted.push_back(convert(element, target));
    return conversion(node(plain, NewTuple{std::move(converted)}), type);
  }
  if (expr->type && constantFits(expr, plain)) return conversion(conversion(expr, plain), type);
  if (expr->type && isImplicitlyConvertible(expr->type, type)) return conversion(expr, type);
  if (const auto found = userConversion(expr, type, false)) return apply(*found, expr, type);
  rejectConversion(expr, type);
}

Expr* Conversions::condition(Expr* expr) {
  const Type* type = expr->type && !converts(expr, program.boolType) ? expr->type : nullptr;
  for (; type; type = baseOf(type))
    if (const MemberGroup* group = program.findMembers(type, "operatortrue")) {
      Function* method = group->methods.front();
      return call({method, type}, nullptr, {convert(expr, typeOfMember(method->parameters.front().type, type))});
    }
  return convert(expr, program.boolType);
}

Expr* Conversions::cast(Expr* expr, const Type* type) {
  if (const Exprs* elements = matchingElements(expr, type)) {
    Exprs converted;
    for (const auto& [element, target] : llvm::zip(*elements, type->arguments))
      converted.push_back(cast(element, target));
    return node(type, NewTuple{std::move(converted)});
  }
  if (groupOf(expr) && !convertsByStandard(expr, type))
    if (const auto found = userConversion(expr, type, true)) return apply(*found, expr, type);
  if (!expr->type || convertsByStandard(expr, type)) return convert(expr, type);
  if (isExplicitlyConvertible(expr->type, type)) return explicitConversion(expr, type);
  // The language lets an enum be cast to and from `decimal`, which has operators for numbers only.
  if (expr->type->is(TypeKind::Enum) && type == program.decimalType)
    return cast(conversion(expr, program.underlyingType(expr->type)), type);
  if (expr->type == program.decimalType && type->is(TypeKind::Enum))
    return conversion(cast(expr, program.underlyingType(type)), type);
  for (const bool isExplicit : {true, false})
    if (const auto found = userConversion(expr, type, isExplicit)) return apply(*found, expr, type);
  reject(here, "CS0030", quote(expr->type) + " cannot be cast to " + quote(type));
}

void Conversions::rejectConversion(const Expr* expr, const Type* type) {
  const std::string start = describe(expr) + " cannot be converted to " + quote(type);
  if (expr->type && isExplicitlyConvertible(expr->type, type)) reject(expr->where, "CS0266", start + " without a cast");
  reject(expr->where, "CS0029", start);
}

std::optional<UserConversion> Conversions::userConversion(Expr* expr, const Type* type, bool isExplicit) {
  if (expr->type == program.voidType ||
      (!expr->type && !isNullLiteral(expr) && !expr->as<NewTuple>() && !(isExplicit && groupOf(expr))))
    return std::nullopt;
  return findUserConversion(program, expr->type, type, isExplicit,
                            [&](const Type* source) { return convertsByStandard(expr, source); });
}

Expr* Conversions::apply(const UserConversion& found, Expr* expr, const Type* type) {
  const auto applyTo = [&](Expr* value) {
    value = cast(value, found.source);
    if (found.method.function->parameters.front().isByReference()) value = addressOf(value);
    return explicitConversion(call(found.method, nullptr, {value}, found.resolvedIn), type);
  };
  if (!found.isLifted) return applyTo(expr);
  Exprs effects;
  expr = hold(expr, effects);
  return sequence(effects,
                  conditional(hasValue(expr), applyTo(conversion(expr, expr->type->element())), defaultOf(type)));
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
  if (const auto found = llvm::find_if(values, isUnknown); found != values.end()) return (*found)->type;
  llvm::SetVector<const Type*> candidates;
  for (const Expr* value : values)
    if (value->type) candidates.insert(value->type);
  const Type* best = nullptr;
  for (const Type* candidate : candidates) {
    if (!llvm::all_of(values, [&](Expr* value) { return value->type == candidate || converts(value, candidate); }))
      continue;
    if (!best || (!identical(best, candidate) && converts(best, candidate))) best = candidate;
  }
  return best;
}

} // namespace funarg::frontend::csharp
