#include "frontend/csharp/binding/operators.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

using ast::BinaryOp;
using ast::UnaryOp;
using ir::PrimOp;

struct Operator {
  const char* token;
  PrimOp op;
};

/// In the order of `BinaryOp`, up to the operators that do not evaluate both sides.
constexpr Operator binaryOperators[] = {
    {"+", PrimOp::Add},   {"-", PrimOp::Sub}, {"*", PrimOp::Mul}, {"/", PrimOp::Div},  {"%", PrimOp::Rem},
    {"&", PrimOp::And},   {"|", PrimOp::Or},  {"^", PrimOp::Xor}, {"<<", PrimOp::Shl}, {">>", PrimOp::Shr},
    {">>>", PrimOp::Shr}, {"==", PrimOp::Eq}, {"!=", PrimOp::Ne}, {"<", PrimOp::Lt},   {"<=", PrimOp::Le},
    {">", PrimOp::Gt},    {">=", PrimOp::Ge},
};
constexpr const char* unaryTokens[] = {"+", "-", "!", "~"};

const Operator& operatorOf(BinaryOp op) { return binaryOperators[static_cast<size_t>(op)]; }
bool isEquality(BinaryOp op) { return op == BinaryOp::Equal || op == BinaryOp::NotEqual; }
bool isComparison(BinaryOp op) { return op >= BinaryOp::Equal && op <= BinaryOp::GreaterEqual; }
bool isBitwise(BinaryOp op) { return op >= BinaryOp::And && op <= BinaryOp::Xor; }
bool isShift(BinaryOp op) { return op >= BinaryOp::ShiftLeft && op <= BinaryOp::UnsignedShiftRight; }
bool has(const Expr* expr, TypeKind kind) { return expr->type && expr->type->is(kind); }

/// Looks through casts and conversions to `object`.
Expr* asOriginalReference(Expr* expr) {
  expr = withoutCast(expr);
  Expr* inner = expr->as<Conversion>() && expr->type->is(TypeKind::Object) ? expr->as<Conversion>()->operand : nullptr;
  return inner && inner->type->isReference() ? asOriginalReference(inner) : expr;
}

} // namespace

Expr* OperatorBinder::bind(const ast::Unary& syntax) {
  if (syntax.op == UnaryOp::FromEnd)
    return newLibraryObject(program.libraryType("Index"),
                            {expressions_.bindAs(*syntax.operand, program.intType), boolean(true)});
  // The most negative numbers are the only ones whose digits alone do not fit their type.
  if (const auto* digits = syntax.operand->as<ast::IntegerLiteral>();
      digits && !digits->hasUnsignedSuffix && syntax.op == UnaryOp::Minus) {
    if (digits->value == uint64_t{1} << 31 && !digits->hasLongSuffix) return integer(INT32_MIN);
    if (digits->value == uint64_t{1} << 63) return literal(program.longType, INT64_MIN);
  }

  return unary(syntax.op, expressions_.bindTyped(*syntax.operand));
}

Expr* OperatorBinder::unary(UnaryOp op, Expr* operand) {
  if (isUnknown(operand)) return unknown({operand}, op == UnaryOp::Not ? program.boolType : nullptr);
  const char* token = unaryTokens[static_cast<size_t>(op)];
  if (Expr* result = userOperator(token, {operand})) return result;
  const Type* type = operand->type;
  if (type->is(TypeKind::Nullable)) {
    Exprs effects;
    operand = hold(operand, effects);
    Expr* result = unary(op, conversion(operand, type->element()));
    type = program.nullable(result->type);
    return sequence(effects, conditional(hasValue(operand), conversion(result, type), defaultOf(type)));
  }
  if (op == UnaryOp::Not && conversions_.converts(operand, program.boolType))
    return negation(conversions_.convert(operand, program.boolType));
  if (op == UnaryOp::Complement && type->is(TypeKind::Enum))
    return conversion(unary(op, conversion(operand, program.underlyingType(type))), type);
  type = op == UnaryOp::Not ? nullptr : promoted({operand}, op == UnaryOp::Complement, op == UnaryOp::Minus);
  if (!type) reject(here, "CS0023", quote(token) + " cannot be applied to " + quote(operand->type));
  operand = conversions_.convert(operand, type);
  if (op == UnaryOp::Plus) return sequence({}, operand);
  if (op == UnaryOp::Minus) return arithmeticOperation(type, PrimOp::Neg, {operand});
  return operation(type, PrimOp::Xor, {operand, conversion(integer(-1), type)});
}

const Type* OperatorBinder::promoted(const Exprs& operands, bool needsInteger, bool needsSign) {
  const auto isULong = [&](const Expr* operand) { return operand->type == program.ulongType; };
  for (const Type* type : {program.intType, program.uintType, program.longType, program.ulongType, program.floatType,
                           program.doubleType}) {
    // A `ulong` beside a signed integer has no one best operator.
    const auto isInteger = [](const Expr* operand) { return operand->type->isIntegral(); };
    if (type->isReal() && (needsInteger || (llvm::any_of(operands, isULong) && llvm::all_of(operands, isInteger))))
      break;
    if (needsSign && ir::isUnsigned(primitiveOf(type))) continue;
    if (llvm::all_of(operands, [&](Expr* operand) { return conversions_.converts(operand, type); })) return type;
  }
  return nullptr;
}

Expr* OperatorBinder::bind(const ast::Binary& syntax) {
  Expr* left = expressions_.bindExpr(*syntax.left);
  return binary(syntax.op, left, expressions_.bindExpr(*syntax.right));
}

/// A type with its own `&` and `operator false`, or `|` and `operator true`, has `&&` or `||` too.
Expr* OperatorBinder::logical(BinaryOp op, Expr* left, Expr* right) {
  const bool isAnd = op == BinaryOp::LogicalAnd;
  if (has(left, TypeKind::Class) || has(left, TypeKind::Struct)) {
    Exprs effects;
    Expr* held = hold(left, effects);
    Expr* decides = userOperator(isAnd ? "false" : "true", {held});
    if (Expr* whole = decides ? userOperator(isAnd ? "&" : "|", {held, right}) : nullptr)
      return sequence(effects, conditional(decides, conversions_.convert(held, whole->type), whole));
  }
  left = conversions_.convert(left, program.boolType);
  right = conversions_.convert(right, program.boolType);
  return isAnd ? both(left, right) : either(left, right);
}

Expr* OperatorBinder::binary(BinaryOp op, Expr* left, Expr* right) {
  if (isUnknown(left) || isUnknown(right)) {
    const bool isTest = isComparison(op) || op == BinaryOp::LogicalAnd || op == BinaryOp::LogicalOr;
    return unknown({recovery_.settle(left), recovery_.settle(right)}, isTest ? program.boolType : nullptr);
  }
  if (op == BinaryOp::Coalesce) return coalesce(left, right);
  if (op == BinaryOp::LogicalAnd || op == BinaryOp::LogicalOr) return logical(op, left, right);
  if (Expr* result = userOperator(operatorOf(op).token, {left, right})) return result;
  if (op == BinaryOp::Add && (has(left, TypeKind::String) || has(right, TypeKind::String)))
    return strings_.concatenate(left, right);
  if (const Type* type = op == BinaryOp::Add || op == BinaryOp::Subtract ? sharedDelegateType(left, right) : nullptr)
    return callLibrary("Multicast", op == BinaryOp::Add ? "Combine" : "Remove",
                       {conversions_.convert(left, type), conversions_.convert(right, type)}, {type});
  // Beside a number, `null` is a number with no value.
  for (const auto& [side, other] : {std::pair{&left, right}, std::pair{&right, left}})
    if (isNullLiteral(*side) && !isEquality(op) && other->type && other->type->isValue())
      *side = defaultOf(program.nullable(other->type));
  const bool comparesObjects =
      isEquality(op) && left->type && right->type && left->type->isReference() && right->type->isReference();
  Expr* result = left->type && right->type && !comparesObjects ? arithmetic(op, left, right) : nullptr;
  if (!result && isEquality(op)) {
    result = equality(left, right);
    if (result && op == BinaryOp::NotEqual) result = negation(result);
  }
  if (result) return result;
  reject(here, "CS0019",
         quote(operatorOf(op).token) + " cannot be applied to " + describe(left) + " and " + describe(right));
}

Expr* OperatorBinder::userOperator(const std::string& token, const Exprs& operands) {
  Arguments arguments;
  MethodGroup group{{"operator " + token, here}};
  for (Expr* operand : operands) {
    arguments.push_back({operand});
    const Type* type = operand->type ? operand->type->withoutNullable() : nullptr;
    if (!type ||
        !(type->is(TypeKind::Class) || type->is(TypeKind::Struct) || type->is(TypeKind::Interface) || type->parameter))
      continue;
    if (type->parameter) group.owner = type;
    for (const Type* owner : memberSourcesOf(type))
      if (const MemberGroup* members = program.findMembers(owner, "operator" + token))
        for (const FunctionUse& use : usesOf(members->methods, owner))
          if (!llvm::is_contained(group.methods, use)) group.methods.push_back(use);
  }
  Mismatch ignored;
  if (group.methods.empty() || !overloads_.pickOverload(group, arguments, ignored)) return nullptr;
  return calls_.callGroup(group, arguments);
}

/// Null if the operator does not apply, as with the next few.
Expr* OperatorBinder::arithmetic(BinaryOp op, Expr* left, Expr* right) {
  if (has(left, TypeKind::Nullable) || has(right, TypeKind::Nullable)) return lifted(op, left, right);
  if (has(left, TypeKind::Enum) || has(right, TypeKind::Enum)) return enumOperation(op, left, right);
  const PrimOp primitive = operatorOf(op).op;
  if (isShift(op)) return shift(op, left, right);
  const Type* type = promoted({left, right}, isBitwise(op));
  if (!type && (isBitwise(op) || isEquality(op)) && conversions_.converts(left, program.boolType) &&
      conversions_.converts(right, program.boolType))
    type = program.boolType;
  if (!type) return nullptr;
  return arithmeticOperation(isComparison(op) ? program.boolType : type, primitive,
                             {conversions_.convert(left, type), conversions_.convert(right, type)});
}

Expr* OperatorBinder::shift(BinaryOp op, Expr* left, Expr* right) {
  const Type* type = promoted({left}, /*needsInteger=*/true);
  if (!type || !conversions_.converts(right, program.intType)) return nullptr;
  const Type* shifted = type;
  if (op == BinaryOp::UnsignedShiftRight) shifted = type->kind < TypeKind::Long ? program.uintType : program.ulongType;
  const Exprs operands{conversion(conversions_.convert(left, type), shifted),
                       conversion(conversions_.convert(right, program.intType), shifted)};
  return conversion(operation(shifted, operatorOf(op).op, operands), type);
}

Expr* OperatorBinder::enumOperation(BinaryOp op, Expr* left, Expr* right) {
  const Type* type = has(left, TypeKind::Enum) ? left->type : right->type;
  const Type* number = program.underlyingType(type);
  const bool areAlike = conversions_.converts(left, type) && conversions_.converts(right, type);
  const bool isOffset = (op == BinaryOp::Add || op == BinaryOp::Subtract) && !identical(left->type, right->type) &&
                        conversions_.converts(has(left, TypeKind::Enum) ? right : left, number);
  if (!isOffset && !(areAlike && (isComparison(op) || isBitwise(op) || op == BinaryOp::Subtract))) return nullptr;
  Expr* result = arithmetic(op, conversion(left, number), conversion(right, number));
  return isComparison(op) ? result : explicitConversion(result, isOffset || isBitwise(op) ? type : number);
}

/// An operator on nullable values: null in gives null out, or for a comparison false.
Expr* OperatorBinder::lifted(BinaryOp op, Expr* left, Expr* right) {
  Exprs effects;
  left = hold(left, effects);
  right = hold(right, effects);
  const Type* plain = left->type->withoutNullable();
  if (plain == program.boolType && (op == BinaryOp::And || op == BinaryOp::Or))
    return sequence(effects, callLibrary("Compiler", op == BinaryOp::And ? "And" : "Or",
                                         {conversions_.convert(left, program.nullable(plain)),
                                          conversions_.convert(right, program.nullable(plain))}));
  const Exprs plains{conversion(left, plain), conversion(right, right->type->withoutNullable())};
  Expr* result = userOperator(operatorOf(op).token, plains);
  if (!result && (plains[0]->type->isValue() && plains[1]->type->isValue()))
    result = arithmetic(op, plains[0], plains[1]);
  if (!result) return nullptr;
  const Type* type = isComparison(op) ? result->type : program.nullable(result->type);
  Expr* withNull =
      isEquality(op) ? operation(type, operatorOf(op).op, {hasValue(left), hasValue(right)}) : defaultOf(type);
  return sequence(effects, conditional(both(hasValue(left), hasValue(right)), conversion(result, type), withNull));
}

/// `==` on anything but numbers, bools and enums.
Expr* OperatorBinder::equality(Expr* left, Expr* right) {
  if (isNullLiteral(left) && isNullLiteral(right)) return boolean(true);
  if (isNullLiteral(left)) std::swap(left, right);
  if (isNullLiteral(right)) return left->type ? negation(hasValue(conversions_.requireType(left))) : nullptr;
  if (const Type* type = sharedDelegateType(left, right))
    return callLibrary("Intrinsics", "Equal", {conversions_.convert(left, type), conversions_.convert(right, type)},
                       {type});
  if (!left->type && right->type && conversions_.converts(left, right->type))
    return binary(BinaryOp::Equal, conversions_.convert(left, right->type), right);
  if (left->type && !right->type && conversions_.converts(right, left->type))
    return binary(BinaryOp::Equal, left, conversions_.convert(right, left->type));
  if (Expr* result = tupleEquality(left, right)) return result;
  if (!left->type || !right->type) return nullptr;
  if (has(left, TypeKind::String) && has(right, TypeKind::String)) {
    if (left->as<Literal>() && right->as<Literal>())
      return boolean(left->as<Literal>()->value == right->as<Literal>()->value);
    return call(program.libraryMethod("String", "Equals", {left->type, right->type}), nullptr, {left, right});
  }
  const bool areRelated =
      left->type->isReference() && right->type->isReference() &&
      (isExplicitlyConvertible(left->type, right->type) || isExplicitlyConvertible(right->type, left->type));
  return areRelated ? sameObject(left, right) : nullptr;
}

/// Both sides are evaluated whole, and then compared element by element. Either may be nullable.
Expr* OperatorBinder::tupleEquality(Expr* left, Expr* right) {
  const auto arityOf = [](const Expr* side) -> size_t {
    if (side->as<NewTuple>()) return side->as<NewTuple>()->elements.size();
    return side->type && side->type->withoutNullable()->is(TypeKind::Tuple)
               ? side->type->withoutNullable()->arguments.size()
               : 0;
  };
  if (arityOf(left) == 0 || arityOf(left) != arityOf(right)) return nullptr;
  if (!left->type || !right->type) unsupported(here, "comparing tuples that each lack a type for some element is");
  Exprs effects;
  left = hold(left, effects);
  right = hold(right, effects);
  const auto elementOf = [&](Expr* side, size_t index) {
    return tupleElement(conversion(side, side->type->withoutNullable()), index);
  };
  Expr* all = nullptr;
  for (size_t index = 0; index < arityOf(left); ++index) {
    Expr* same = conversions_.convert(binary(BinaryOp::Equal, elementOf(left, index), elementOf(right, index)),
                                      program.boolType);
    all = all ? both(all, same) : same;
  }
  if (left->type->admitsNull() || right->type->admitsNull())
    all = conditional(both(hasValue(left), hasValue(right)), all,
                      operation(program.boolType, PrimOp::Eq, {hasValue(left), hasValue(right)}));
  return sequence(effects, all);
}

/// Compares references as their own type where it can, since a delegate needs a wrapper to be an `object`.
Expr* OperatorBinder::sameObject(Expr* left, Expr* right) {
  left = asOriginalReference(left);
  right = asOriginalReference(right);
  const Type* type = program.objectType;
  if (!left->type->isReference() || !right->type->isReference()) left = conversion(left, type);
  if (isReferenceConvertible(left->type, right->type)) type = right->type;
  if (isReferenceConvertible(right->type, left->type)) type = left->type;
  return callLibrary("Intrinsics", "Same", {conversion(left, type), conversion(right, type)}, {type});
}

const Type* OperatorBinder::sharedDelegateType(Expr* left, Expr* right) {
  for (const auto& [one, other] : {std::pair{left, right}, std::pair{right, left}})
    if (one->type && viewAs(one->type, program.findLibraryType("Delegate")) && !one->type->parameter &&
        conversions_.converts(other, one->type))
      return one->type;
  return nullptr;
}

Expr* OperatorBinder::coalesce(Expr* left, Expr* right) {
  if (isNullLiteral(left)) return sequence({}, conversions_.requireType(right));
  const Type* type = nullptr;
  if (left->type && (left->type->admitsNull() || left->type->parameter)) {
    const Type* plain = left->type->withoutNullable();
    if (conversions_.converts(right, plain))
      type = plain;
    else if (conversions_.converts(right, left->type))
      type = left->type;
    else if (right->type && conversions_.converts(plain, right->type))
      type = right->type;
  }
  if (!type) reject(here, "CS0019", "`?\?` cannot be applied to " + describe(left) + " and " + describe(right));
  Exprs effects;
  left = hold(left, effects);
  return sequence(effects, conditional(hasValue(left),
                                       conversions_.convert(conversion(left, left->type->withoutNullable()), type),
                                       conversions_.convert(right, type)));
}

} // namespace funarg::frontend::csharp
