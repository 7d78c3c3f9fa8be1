#include "frontend/csharp/binding/operators.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/model/convertible.h"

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

/// The type that arithmetic on `a` and `b` is done in.
const Type* promoted(const Program& program, const Type* a, const Type* b) {
  const Type* wider = a->kind > b->kind ? a : b;
  return wider->kind > TypeKind::Int ? wider : program.intType;
}

/// Looks through casts and conversions to `object`.
Expr* asOriginalReference(Expr* expr) {
  expr = withoutCast(expr);
  Expr* inner = expr->as<Conversion>() && expr->type->isDynamic() ? expr->as<Conversion>()->operand : nullptr;
  return inner && inner->type->isReference() ? asOriginalReference(inner) : expr;
}

} // namespace

Expr* OperatorBinder::bind(const ast::Unary& syntax) {
  if (syntax.op == UnaryOp::FromEnd) unsupported(here, "an index from the end anywhere but in brackets is");
  // The most negative numbers are the only ones whose digits alone do not fit their type.
  if (const auto* digits = syntax.operand->as<ast::IntegerLiteral>(); digits && syntax.op == UnaryOp::Minus) {
    if (digits->value == uint64_t{1} << 31 && !digits->hasLongSuffix) return integer(INT32_MIN);
    if (digits->value == uint64_t{1} << 63) return literal(program.longType, INT64_MIN);
  }
  if (syntax.op == UnaryOp::Complement) refuseUnsigned(*syntax.operand);
  return unary(syntax.op, expressions_.bindTyped(*syntax.operand));
}

Expr* OperatorBinder::unary(UnaryOp op, Expr* operand) {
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
  if (op == UnaryOp::Not && type == program.boolType) return negation(operand);
  if (op == UnaryOp::Complement && type->is(TypeKind::Enum))
    return conversion(unary(op, conversion(operand, program.underlyingType(type))), type);
  if (op == UnaryOp::Not || !(op == UnaryOp::Complement ? type->isIntegral() : type->isNumeric()))
    reject(here, "CS0023", quote(token) + " cannot be applied to " + quote(type));
  type = promoted(program, type, type);
  operand = conversion(operand, type);
  if (op == UnaryOp::Plus) return sequence({}, operand);
  if (op == UnaryOp::Minus) return operation(type, PrimOp::Neg, {operand});
  return operation(type, PrimOp::Xor, {operand, literal(type, int64_t{-1})});
}

Expr* OperatorBinder::bind(const ast::Binary& syntax) {
  Expr* left = expressions_.bindExpr(*syntax.left);
  Expr* right = expressions_.bindExpr(*syntax.right);
  const auto isUnsigned = [](const Expr* side) { return has(side, TypeKind::Byte) || has(side, TypeKind::Char); };
  if (isShift(syntax.op) || isUnsigned(right)) refuseUnsigned(*syntax.left);
  if (isUnsigned(left)) refuseUnsigned(*syntax.right);
  return binary(syntax.op, left, right);
}

Expr* OperatorBinder::binary(BinaryOp op, Expr* left, Expr* right) {
  if (op == BinaryOp::Coalesce) return coalesce(left, right);
  if (op == BinaryOp::LogicalAnd || op == BinaryOp::LogicalOr) {
    left = conversions_.convert(left, program.boolType);
    right = conversions_.convert(right, program.boolType);
    return op == BinaryOp::LogicalAnd ? both(left, right) : either(left, right);
  }
  if (Expr* result = userOperator(operatorOf(op).token, {left, right})) return result;
  if (op == BinaryOp::Add && (has(left, TypeKind::String) || has(right, TypeKind::String)))
    return strings_.concatenate(left, right);
  if (const Type* type = op == BinaryOp::Add || op == BinaryOp::Subtract ? sharedDelegateType(left, right) : nullptr)
    return callLibrary("Delegate", op == BinaryOp::Add ? "Combine" : "Remove",
                       {conversions_.convert(left, type), conversions_.convert(right, type)}, {type});
  // Beside a number, `null` is a number with no value.
  for (const auto& [side, other] : {std::pair{&left, right}, std::pair{&right, left}})
    if (isNullLiteral(*side) && !isEquality(op) && other->type && other->type->isValue())
      *side = defaultOf(program.nullable(other->type));
  Expr* result = left->type && right->type ? arithmetic(op, left, right) : nullptr;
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
  for (Expr* operand : operands) arguments.push_back({operand});
  for (const Expr* operand : operands) {
    if (!has(operand, TypeKind::Class) && !has(operand, TypeKind::Struct)) continue;
    const MemberGroup* members = program.findMembers(operand->type, "operator" + token);
    if (!members) continue;
    const MethodGroup group{{"operator " + token, here}, members->methods, operand->type};
    Mismatch ignored;
    if (overloads_.pickOverload(group, arguments, ignored)) return calls_.callGroup(group, arguments);
  }
  return nullptr;
}

/// Null if the operator does not apply, as with the next few.
Expr* OperatorBinder::arithmetic(BinaryOp op, Expr* left, Expr* right) {
  if (has(left, TypeKind::Nullable) || has(right, TypeKind::Nullable)) return lifted(op, left, right);
  if (has(left, TypeKind::Enum) || has(right, TypeKind::Enum)) return enumOperation(op, left, right);
  const PrimOp primitive = operatorOf(op).op;
  if (left->type == program.boolType && right->type == program.boolType && (isBitwise(op) || isEquality(op)))
    return operation(program.boolType, primitive, {left, right});
  if (!left->type->isNumeric() || !right->type->isNumeric()) return nullptr;
  if (isShift(op) && right->type->kind > TypeKind::Int) return nullptr;
  const Type* type = promoted(program, left->type, right->type);
  if ((isBitwise(op) || isShift(op)) && !type->isIntegral()) return nullptr;
  const Exprs operands{conversion(left, type), conversion(right, type)};
  if (op == BinaryOp::UnsignedShiftRight)
    return call(program.libraryMethod("Compiler", "ShiftInZeroes", {type, type}), nullptr, operands);
  return operation(isComparison(op) ? program.boolType : type, primitive, operands);
}

Expr* OperatorBinder::enumOperation(BinaryOp op, Expr* left, Expr* right) {
  const Type* type = has(left, TypeKind::Enum) ? left->type : right->type;
  const Type* number = program.underlyingType(type);
  const bool areAlike = conversions_.converts(left, type) && conversions_.converts(right, type);
  const bool isOffset = (op == BinaryOp::Add || op == BinaryOp::Subtract) &&
                        conversions_.converts(has(left, TypeKind::Enum) ? right : left, number);
  if (!isOffset && !(areAlike && (isComparison(op) || isBitwise(op) || op == BinaryOp::Subtract))) return nullptr;
  Expr* result = arithmetic(op, conversion(left, number), conversion(right, number));
  return isComparison(op) ? result : conversion(result, isOffset || isBitwise(op) ? type : number);
}

/// An operator on nullable values: null in gives null out, or for a comparison false.
Expr* OperatorBinder::lifted(BinaryOp op, Expr* left, Expr* right) {
  Exprs effects;
  left = hold(left, effects);
  right = hold(right, effects);
  const Type* plain = left->type->withoutNullable();
  if (plain == program.boolType && (op == BinaryOp::And || op == BinaryOp::Or))
    unsupported(here, "three-valued logic on `bool?` is");
  Expr* result = arithmetic(op, conversion(left, plain), conversion(right, right->type->withoutNullable()));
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
      isReferenceConvertible(left->type, right->type) || isReferenceConvertible(right->type, left->type);
  return areRelated && left->type->isReference() ? sameObject(left, right) : nullptr;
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
  if (isReferenceConvertible(left->type, right->type)) type = right->type;
  if (isReferenceConvertible(right->type, left->type)) type = left->type;
  return callLibrary("Intrinsics", "Same", {conversion(left, type), conversion(right, type)}, {type});
}

const Type* OperatorBinder::sharedDelegateType(Expr* left, Expr* right) {
  for (const auto& [one, other] : {std::pair{left, right}, std::pair{right, left}})
    if ((has(one, TypeKind::Delegate) || has(one, TypeKind::AnyDelegate)) && conversions_.converts(other, one->type))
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
    else if (right->type && isImplicitlyConvertible(plain, right->type))
      type = right->type;
  }
  if (!type) reject(here, "CS0019", "`?\?` cannot be applied to " + describe(left) + " and " + describe(right));
  Exprs effects;
  left = hold(left, effects);
  return sequence(effects, conditional(hasValue(left), conversion(left, type), conversions_.convert(right, type)));
}

} // namespace funarg::frontend::csharp
