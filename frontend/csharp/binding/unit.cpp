#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {
namespace {

bool isInside(const TypeSymbol* inner, const TypeSymbol* outer) {
  while (inner && inner != outer) inner = inner->outer;
  return inner != nullptr;
}

} // namespace

bool BindingUnit::hasThis() const { return enclosingMember().receiver && !context_.isInInitializer; }

bool BindingUnit::isAccessible(const Member& member) const {
  const TypeSymbol* from = context_.function->owner;
  if (member.access == Access::Private) return isInside(from, member.owner);
  return member.access == Access::Public || from->isLibrary == member.owner->isLibrary;
}

void BindingUnit::noteCall(const Function* callee) {
  if (callee && !callee->owner->isLibrary) context_.function->footprint.callees.insert(callee);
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
