#include "frontend/csharp/lowering/folding.h"

namespace funarg::frontend::csharp {
namespace {

const Expr* withoutConversions(const Expr* expr) {
  while (true) {
    expr = withoutCast(const_cast<Expr*>(expr));
    const auto* conversion = expr->as<Conversion>();
    if (!conversion || !expr->type->isIntegral() || !conversion->operand->type->isIntegral()) return expr;
    expr = conversion->operand;
  }
}

bool isPlainVariable(const Expr& expr) { return withoutConversions(&expr)->variable() != nullptr; }

std::optional<int64_t> foldedOperation(const Operation& node, const Type* type) {
  if (node.op == ir::PrimOp::Not) {
    const std::optional<int64_t> operand = foldedValue(*node.operands.front());
    return operand ? std::optional<int64_t>(!*operand) : std::nullopt;
  }
  const bool zeroAbsorbs =
      (node.op == ir::PrimOp::Mul && type->isIntegral()) || (node.op == ir::PrimOp::And && type->is(TypeKind::Bool));
  if (!zeroAbsorbs) return std::nullopt;
  const auto absorbs = [](const Expr* zero, const Expr* other) {
    return isPlainVariable(*other) && foldedValue(*withoutConversions(zero)) == 0;
  };
  const Expr *left = node.operands.front(), *right = node.operands.back();
  return absorbs(left, right) || absorbs(right, left) ? std::optional<int64_t>(0) : std::nullopt;
}

std::optional<int64_t> foldedNullTest(const Expr& operand) {
  const bool isNeverNull = operand.type->isValue() && !operand.type->admitsNull() && !operand.type->isOpen;
  return operand.constant<std::string>() || (isNeverNull && operand.variable()) ? std::optional<int64_t>(1)
                                                                                : std::nullopt;
}

} // namespace

std::optional<int64_t> foldedValue(const Expr& expr) {
  if (const auto* constant = expr.constant<int64_t>()) return *constant;
  if (const auto* operation = expr.as<Operation>()) return foldedOperation(*operation, expr.type);
  if (const auto* test = expr.as<TypeTest>(); test && !test->type) return foldedNullTest(*test->operand);
  const Expr* branch = expr.as<Conditional>() ? onlyBranchOf(*expr.as<Conditional>()) : nullptr;
  return branch ? foldedValue(*branch) : std::nullopt;
}

const Expr* onlyBranchOf(const Conditional& choice) {
  const std::optional<int64_t> condition = foldedValue(*choice.condition);
  return !condition ? nullptr : *condition ? choice.then : choice.otherwise;
}

} // namespace funarg::frontend::csharp
