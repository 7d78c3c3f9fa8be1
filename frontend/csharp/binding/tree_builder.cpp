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
ir::TypeId arithmeticOf(Program& program, const Type* type) {
  return primitiveOf(type->is(TypeKind::Enum) ? program.underlyingType(type) : type);
}

/// A constant number or bool, as the IR holds it.
std::optional<int64_t> bitsOf(const Expr& expr) {
  if (const auto* real = expr.constant<double>()) return std::bit_cast<int64_t>(*real);
  if (const auto* integer = expr.constant<int64_t>()) return *integer;
  return std::nullopt;
}

Value fromBits(int64_t bits, const Type* type) {
  return type->isReal() ? Value{std::bit_cast<double>(bits)} : Value{bits};
}

bool isNumber(const Type* type) { return type->isNumeric() || type->is(TypeKind::Enum); }

} // namespace

Expr* TreeBuilder::node(const Type* type, decltype(Expr::node) node) {
  if (type) typeSizeLimit.check(type->size, here);
  return program.make(Expr{std::move(node), type, here});
}

Stmt* TreeBuilder::statement(decltype(Stmt::node) node) { return program.make(Stmt{std::move(node), here}); }

Expr* TreeBuilder::defaultOf(const Type* type) {
  if (type->isReal()) return literal(type, 0.0);
  return literal(type, isNumber(type) || type->is(TypeKind::Bool) ? Value{int64_t{0}} : Value{});
}

Expr* TreeBuilder::operation(const Type* type, PrimOp op, Exprs operands) {
  const std::optional<int64_t> left = bitsOf(*operands.front()), right = bitsOf(*operands.back());
  const auto* divisor = op == PrimOp::Div || op == PrimOp::Rem ? operands.back()->constant<int64_t>() : nullptr;
  if (divisor && *divisor == 0) reject(here, "CS0020", "division by the constant zero");
  if (!left || !right) return node(type, Operation{op, std::move(operands)});
  return literal(type,
                 fromBits(*ir::calculate(op, arithmeticOf(program, operands.front()->type), *left, *right), type));
}

Expr* TreeBuilder::conversion(Expr* operand, const Type* type) {
  if (operand->type == type) return operand;
  const std::optional<int64_t> bits = isNumber(type) ? bitsOf(*operand) : std::nullopt;
  if (!bits) return node(type, Conversion{operand});
  const ir::TypeId to = arithmeticOf(program, type);
  // C# leaves open what a constant that does not fit becomes, and its compiler makes that 0.
  if (const auto* real = operand->constant<double>(); real && ir::isInteger(to) && to != ir::uint64Type) {
    const int64_t whole = ir::convertNumber(*bits, ir::floatType, ir::intType);
    if (!(std::abs(*real) < 0x1p63) || ir::convertNumber(whole, ir::intType, to) != whole) return defaultOf(type);
  }
  return literal(type, fromBits(ir::convertNumber(*bits, arithmeticOf(program, operand->type), to), type));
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
  const bool isFixed =
      variable && !variable->isReassigned && (!variable->scope || variable->kind == VariableKind::Receiver);
  return value->as<Literal>() || isFixed ? value : holdCopy(value, effects);
}

Expr* TreeBuilder::holdCopy(Expr* value, Exprs& effects) {
  Expr* temporary = local(program.make(Variable{"", value->type, here, VariableKind::Temporary}));
  effects.push_back(assignment(temporary, value));
  return temporary;
}

Expr* TreeBuilder::holdReceiver(Expr* receiver, Exprs& effects) {
  if (!receiver) return nullptr;
  if (receiver->type->isReference() || !isPlace(*receiver)) return hold(receiver, effects);
  return stabilize(receiver, effects);
}

Expr* TreeBuilder::stabilize(Expr* target, Exprs& effects) {
  Expr* stable = program.make(*target);
  if (auto* field = stable->as<FieldAccess>()) {
    field->receiver = holdReceiver(field->receiver, effects);
  } else if (auto* element = stable->as<ArrayElement>()) {
    element->array = hold(element->array, effects);
    element->index = hold(element->index, effects);
  } else if (auto* access = stable->as<PropertyAccess>()) {
    access->receiver = holdReceiver(access->receiver, effects);
    for (Expr*& argument : access->arguments) argument = hold(argument, effects);
  } else if (auto* part = stable->as<TupleElement>()) {
    part->tuple = holdReceiver(part->tuple, effects);
  } else if (auto* indirect = stable->as<Dereference>()) {
    const Variable* variable = indirect->address->variable();
    if (!variable || variable->refKind != RefKind::Out) indirect->address = hold(indirect->address, effects);
  }
  return stable;
}

Expr* TreeBuilder::dereferenced(Expr* address, RefKind refKind) {
  if (refKind == RefKind::None) return address;
  return node(address->type->element(), Dereference{address, refKind == RefKind::In});
}

Expr* TreeBuilder::addressOf(Expr* place) { return node(program.types.address(place->type), AddressOf{place}); }

Expr* TreeBuilder::call(FunctionUse callee, Expr* receiver, Exprs arguments, const Type* resolvedIn) {
  const Function& function = *callee.function;
  const bool creates = function.kind == FunctionKind::Constructor && !receiver;
  const Type* type = creates ? callee.owner : program.types.substitute(function.result, callee.substitution());
  Expr* made =
      node(passedAs(type, function.resultRefKind), Call{std::move(callee), receiver, std::move(arguments), resolvedIn});
  return dereferenced(made, function.resultRefKind);
}

Expr* TreeBuilder::property(PropertyAccess access) {
  Function* getter = access.property->getter;
  if (getter && getter->resultRefKind != RefKind::None)
    return call({getter, access.owner}, access.receiver, std::move(access.arguments), access.resolvedIn);
  const Type* type = typeOfMember(access.property->type, access.owner);
  return node(type, std::move(access));
}

Expr* TreeBuilder::newLibraryObject(const Type* type, Exprs arguments) {
  for (Function* constructor : program.membersOf(type->symbol).constructors)
    if (constructor->parameters.size() == arguments.size() &&
        (arguments.empty() ||
         identical(typeOfMember(constructor->parameters.front().type, type), arguments.front()->type)))
      return call({constructor, type}, nullptr, std::move(arguments));
  fail({}, "the library lacks a constructor of " + quote(type));
}

Expr* TreeBuilder::callLibrary(const std::string& owner, const std::string& name, Exprs arguments,
                               Types typeArguments) {
  FunctionUse callee = program.libraryMethod(owner, name, Types(arguments.size()), std::move(typeArguments));
  return call(std::move(callee), nullptr, std::move(arguments));
}

} // namespace funarg::frontend::csharp
