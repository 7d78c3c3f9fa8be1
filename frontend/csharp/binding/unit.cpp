#include "frontend/csharp/binding/unit.h"

#include "frontend/csharp/binding/machines.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

namespace funarg::frontend::csharp {
namespace {

bool isInside(const TypeSymbol* inner, const TypeSymbol* outer) {
  while (inner && inner != outer) inner = inner->outer;
  return inner != nullptr;
}

bool isInsideHeirOf(const TypeSymbol* inner, const TypeSymbol* base) {
  while (inner && !viewAs(inner->self, base)) inner = inner->outer;
  return inner != nullptr;
}

const char* checkedNameOf(ir::PrimOp op) {
  return op == ir::PrimOp::Add   ? "Add"
         : op == ir::PrimOp::Sub ? "Subtract"
         : op == ir::PrimOp::Mul ? "Multiply"
                                 : nullptr;
}

} // namespace

bool BindingUnit::hasThis() const { return enclosingMember().receiver && !context_.isInInitializer; }

size_t BindingUnit::awaitCount() const { return context_.machine ? context_.machine->waits.size() : 0; }

bool BindingUnit::isAccessible(const Member& member) const {
  const TypeSymbol* from = context_.function->owner;
  if (member.access == Access::Private) return isInside(from, member.owner);
  if (member.access == Access::Protected) return isInsideHeirOf(from, member.owner);
  return member.access == Access::Public || from->isLibrary == member.owner->isLibrary;
}

bool BindingUnit::isBeingConstructed(const Member& member, const Expr* receiver) const {
  const Function& function = *context_.function;
  if (function.owner != member.owner) return false;
  if (member.isStatic) return function.kind == FunctionKind::StaticConstructor;
  if (const auto* target = receiver->as<Dereference>()) receiver = target->address;
  return function.isInitializer() && receiver->variable() == function.receiver;
}

bool BindingUnit::isReadonly(const Expr& place) const {
  const auto* access = place.as<FieldAccess>();
  if (access && access->field->isReadonly && !isBeingConstructed(*access->field, access->receiver)) return true;
  if (const Expr* whole = enclosingValue(place)) return isReadonly(*whole);
  return place.as<Dereference>() && place.as<Dereference>()->isReadonly;
}

Expr* BindingUnit::receiverOf(const Function& callee, Expr* receiver) {
  if (!receiver || receiver->type->isReference() || callee.isReadonly) return receiver;
  if (isReadonly(*receiver)) return sequence({}, receiver);
  if (Variable* variable = variableHolding(*receiver)) variable->isReceiverOfCall = true;
  return receiver;
}

Expr* BindingUnit::arithmeticOperation(const Type* type, ir::PrimOp op, Exprs operands) {
  const auto isConstant = [](const Expr* operand) { return operand->as<Literal>() != nullptr; };
  if (!context_.isChecked || !type->isIntegral() || llvm::all_of(operands, isConstant))
    return operation(type, op, std::move(operands));
  if (op == ir::PrimOp::Neg) return arithmeticOperation(type, ir::PrimOp::Sub, {defaultOf(type), operands.front()});
  if (!checkedNameOf(op)) return operation(type, op, std::move(operands));
  return call(program.libraryMethod("Checked", checkedNameOf(op), {type, type}), nullptr, std::move(operands));
}

Expr* BindingUnit::explicitConversion(Expr* operand, const Type* type) {
  const auto numberUnder = [&](const Type* whole) {
    whole = whole->withoutNullable();
    return whole->is(TypeKind::Enum) ? program.underlyingType(whole) : whole;
  };
  const Type *from = numberUnder(operand->type), *to = numberUnder(type);
  if (!context_.isChecked || operand->as<Literal>() || !from->isNumeric() || !to->isIntegral() ||
      isImplicitlyConvertible(from, to))
    return conversion(operand, type);
  Exprs effects;
  operand = hold(operand, effects);
  const Type* wide = from->isReal()             ? program.doubleType
                     : rangeOf(from).lowest < 0 ? program.longType
                                                : program.ulongType;
  Expr* check = call(program.libraryMethod("Checked", "RequireWithin", {wide, nullptr, nullptr}), nullptr,
                     {conversion(operand, wide), literal(program.longType, rangeOf(to).lowest),
                      literal(program.ulongType, static_cast<int64_t>(rangeOf(to).highest))});
  effects.push_back(conditional(hasValue(operand), check, sequence({}, nullptr)));
  return sequence(effects, conversion(operand, type));
}

/// What is not supported may be valid, so it must not rule out one typing of a lambda in favour of another.
void BindingUnit::report(const CompileError& error) {
  if (context_.function->owner->isLibrary && !context_.errors) throw error;
  if (error.text.empty()) return;
  (context_.errors && !error.isUnsupported ? *context_.errors : program.errors).push_back(error);
}

void BindingUnit::reportUnless(const Type* subject, SourceLoc where, const char* code, const std::string& text) {
  if (!subject || !isInDoubt(subject)) report(makeError(where, code, text));
}

Expr* BindingUnit::unknown(Exprs parts, const Type* type) {
  return node(type ? type : program.unknownType(), Unknown{std::move(parts)});
}

Expr* BindingUnit::pending(TargetTyping typing) {
  typing.context = context_;
  Expr* expr = node(nullptr, Pending{});
  expr->targetTyping = program.make(std::move(typing));
  return expr;
}

std::string describe(const Expr* expr) {
  if (expr->type) return quote(expr->type);
  return expr->targetTyping ? expr->targetTyping->description : "this tuple";
}

} // namespace funarg::frontend::csharp
