// The node factories. They fold constants, as the C# compiler does.
#include "frontend/csharp/binding/tree_builder.h"

#include "ir/arithmetic.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

#include <cmath>

namespace funarg::frontend::csharp {
namespace {

using ir::PrimOp;

/// The IR type whose arithmetic a constant of `type` follows.
ir::TypeId arithmeticOf(const Type* type) {
  switch (type->kind) {
  case TypeKind::Byte: return ir::byteType;
  case TypeKind::Char: return ir::charType;
  case TypeKind::Int: return ir::int32Type;
  case TypeKind::Double: return ir::floatType;
  default: return ir::intType;
  }
}

/// A constant number or bool, as the IR holds it.
std::optional<int64_t> bitsOf(const Expr& expr) {
  if (const auto* real = expr.constant<double>()) return std::bit_cast<int64_t>(*real);
  if (const auto* integer = expr.constant<int64_t>()) return *integer;
  return std::nullopt;
}

Value fromBits(int64_t bits, const Type* type) {
  return type->is(TypeKind::Double) ? Value{std::bit_cast<double>(bits)} : Value{bits};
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
  const std::optional<int64_t> left = bitsOf(*operands.front()), right = bitsOf(*operands.back());
  const auto* divisor = op == PrimOp::Div || op == PrimOp::Rem ? operands.back()->constant<int64_t>() : nullptr;
  if (divisor && *divisor == 0) reject(here, "CS0020", "division by the constant zero");
  if (!left || !right) return node(type, Operation{op, std::move(operands)});
  return literal(type, fromBits(*ir::calculate(op, arithmeticOf(operands.front()->type), *left, *right), type));
}

Expr* TreeBuilder::conversion(Expr* operand, const Type* type) {
  if (operand->type == type) return operand;
  const std::optional<int64_t> bits = isNumber(type) ? bitsOf(*operand) : std::nullopt;
  if (!bits) return node(type, Conversion{operand});
  const ir::TypeId to = arithmeticOf(type->is(TypeKind::Enum) ? program.underlyingType(type) : type);
  // C# leaves open what a constant that does not fit becomes, and its compiler makes that 0.
  if (const auto* real = operand->constant<double>(); real && to != ir::floatType) {
    const int64_t whole = ir::convertNumber(*bits, ir::floatType, ir::intType);
    if (!(std::abs(*real) < 0x1p63) || ir::convertNumber(whole, ir::intType, to) != whole) return defaultOf(type);
  }
  return literal(type, fromBits(ir::convertNumber(*bits, arithmeticOf(operand->type), to), type));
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
