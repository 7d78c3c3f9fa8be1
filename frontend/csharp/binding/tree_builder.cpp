// The node factories, and C#'s arithmetic on constants.
#include "frontend/csharp/binding/tree_builder.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace funarg::frontend::csharp {
namespace {

using ir::PrimOp;

int64_t wrap(uint64_t bits, TypeKind kind) {
  switch (kind) {
  case TypeKind::Byte: return static_cast<uint8_t>(bits);
  case TypeKind::Char: return static_cast<uint16_t>(bits);
  case TypeKind::Int: return static_cast<int32_t>(bits);
  default: return static_cast<int64_t>(bits);
  }
}

template <class Number> std::optional<Value> compare(PrimOp op, Number a, Number b) {
  switch (op) {
  case PrimOp::Eq: return int64_t{a == b};
  case PrimOp::Ne: return int64_t{a != b};
  case PrimOp::Lt: return int64_t{a < b};
  case PrimOp::Le: return int64_t{a <= b};
  case PrimOp::Gt: return int64_t{a > b};
  case PrimOp::Ge: return int64_t{a >= b};
  default: return std::nullopt;
  }
}

std::optional<Value> fold(PrimOp op, double a, double b) {
  switch (op) {
  case PrimOp::Neg: return -a;
  case PrimOp::Add: return a + b;
  case PrimOp::Sub: return a - b;
  case PrimOp::Mul: return a * b;
  case PrimOp::Div: return a / b;
  case PrimOp::Rem: return std::fmod(a, b);
  default: return compare(op, a, b);
  }
}

/// The divisor is not 0.
std::optional<Value> fold(PrimOp op, int64_t a, int64_t b, TypeKind kind) {
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  const uint64_t count = y & (kind == TypeKind::Long ? 63 : 31);
  switch (op) {
  case PrimOp::Not: return int64_t{a == 0};
  case PrimOp::Neg: return wrap(0 - x, kind);
  case PrimOp::Add: return wrap(x + y, kind);
  case PrimOp::Sub: return wrap(x - y, kind);
  case PrimOp::Mul: return wrap(x * y, kind);
  case PrimOp::Div: return b == -1 ? wrap(0 - x, kind) : a / b;
  case PrimOp::Rem: return b == -1 ? 0 : a % b;
  case PrimOp::And: return a & b;
  case PrimOp::Or: return a | b;
  case PrimOp::Xor: return a ^ b;
  case PrimOp::Shl: return wrap(x << count, kind);
  case PrimOp::Shr: return a >> count;
  default: return compare(op, a, b);
  }
}

bool isNumber(const Type* type) { return type->isNumeric() || type->is(TypeKind::Enum); }

} // namespace

Expr* TreeBuilder::node(const Type* type, decltype(Expr::node) node) {
  if (type) typeSizeLimit.check(type->size, here);
  return program.make(Expr{std::move(node), type, here});
}

Stmt* TreeBuilder::statement(decltype(Stmt::node) node) { return program.make(Stmt{std::move(node), here}); }

Expr* TreeBuilder::defaultOf(const Type* type) {
  if (type->is(TypeKind::Double)) return literal(type, 0.0);
  return literal(type, isNumber(type) || type->is(TypeKind::Bool) ? Value{int64_t{0}} : Value{});
}

Expr* TreeBuilder::operation(const Type* type, PrimOp op, Exprs operands) {
  const Expr& first = *operands.front();
  const Expr& last = *operands.back();
  const auto* divisor = op == PrimOp::Div || op == PrimOp::Rem ? last.constant<int64_t>() : nullptr;
  if (divisor && *divisor == 0) reject(here, "CS0020", "division by the constant zero");
  std::optional<Value> folded;
  if (first.constant<int64_t>() && last.constant<int64_t>())
    folded = fold(op, *first.constant<int64_t>(), *last.constant<int64_t>(), first.type->kind);
  else if (first.constant<double>() && last.constant<double>())
    folded = fold(op, *first.constant<double>(), *last.constant<double>());
  return folded ? literal(type, *folded) : node(type, Operation{op, std::move(operands)});
}

Expr* TreeBuilder::conversion(Expr* operand, const Type* type) {
  if (operand->type == type) return operand;
  if (isNumber(type)) {
    const TypeKind kind = (type->is(TypeKind::Enum) ? program.underlyingType(type) : type)->kind;
    if (const auto* value = operand->constant<int64_t>())
      return literal(type, kind == TypeKind::Double ? Value{static_cast<double>(*value)} : Value{wrap(*value, kind)});
    const auto* value = operand->constant<double>();
    if (value && std::abs(*value) < (kind == TypeKind::Long ? 0x1p63 : 0x1p31))
      return literal(type, wrap(static_cast<int64_t>(*value), kind));
  }
  return node(type, Conversion{operand});
}

Expr* TreeBuilder::conditional(Expr* condition, Expr* then, Expr* otherwise) {
  const auto* choice = condition->constant<int64_t>();
  if (choice && then->as<Literal>() && otherwise->as<Literal>())
    return node(then->type, (*choice ? then : otherwise)->node);
  return node(then->type, Conditional{condition, then, otherwise});
}

Expr* TreeBuilder::tupleOf(Exprs elements, std::vector<std::string> names) {
  Types types;
  for (const Expr* element : elements) types.push_back(element->type);
  const Type* type = llvm::is_contained(types, nullptr) ? nullptr : program.types.tuple(types, std::move(names));
  return node(type, NewTuple{std::move(elements)});
}

Expr* TreeBuilder::tupleElement(Expr* tuple, size_t index) {
  return node(tuple->type->arguments[index], TupleElement{tuple, static_cast<uint32_t>(index)});
}

Expr* TreeBuilder::sequence(Exprs effects, Expr* result, Scope* scope) {
  if (effects.empty() && result && !scope && result->as<Literal>()) return result;
  return node(result ? result->type : program.voidType, Sequence{std::move(effects), result, scope});
}

Expr* TreeBuilder::hold(Expr* value, Exprs& effects) {
  const Variable* variable = value->variable();
  const bool isFixed = variable && (!variable->scope || variable->kind == VariableKind::Receiver);
  if (value->as<Literal>() || isFixed) return value;
  Expr* temporary = local(program.make(Variable{"", value->type, here, VariableKind::Temporary}));
  effects.push_back(assignment(temporary, value));
  return temporary;
}

Expr* TreeBuilder::call(FunctionUse callee, Expr* receiver, Exprs arguments) {
  const bool creates = callee.function->kind == FunctionKind::Constructor && !receiver;
  const Type* type = creates ? callee.owner : program.types.substitute(callee.function->result, callee.substitution());
  return node(type, Call{std::move(callee), receiver, std::move(arguments)});
}

Expr* TreeBuilder::callLibrary(const std::string& owner, const std::string& name, Exprs arguments,
                               Types typeArguments) {
  FunctionUse callee = program.libraryMethod(owner, name, Types(arguments.size()), std::move(typeArguments));
  return call(std::move(callee), nullptr, std::move(arguments));
}

} // namespace funarg::frontend::csharp
