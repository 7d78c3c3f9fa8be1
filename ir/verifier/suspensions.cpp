// The rules for `Suspend`, `Resume` and `CopyStart`.
#include "ir/suspensions.h"

#include "ir/verifier/checker.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::ir::verifier {

TypeId Verifier::expectHolder(TypeId type) const {
  const auto* record = types_.as<RecordType>(type);
  if (!record || record->form != RecordForm::Object) refuse("a holder is a plain record object, not " + name(type));
  return type;
}

void Verifier::checkHolderVariable(VarId holder) {
  const TypeId type = expectHolder(use(holder, true));
  if (body_.holder == holder) return;
  if (body_.holder) refuse("this function suspends in both " + name(body_.holder) + " and " + name(holder));
  body_.holder = holder;
  if (!ownedHolders_.insert(type).second) refuse("two functions suspend in holders of type " + name(type));
  for (const TypeId other : types_.ids())
    if (const auto* record = types_.as<RecordType>(other); record && record->base == type)
      refuse(name(type) + " is a holder, so " + name(other) + " cannot extend it");
}

void Verifier::checkPoint(int32_t point, const Stmt& stmt) {
  if (point < 0) refuse("a point cannot be negative");
  if (!body_.points.insert(point).second) refuse("this function suspends twice at point " + Twine(point));
  if (point != startPoint) return;
  if (body_.points.size() > 1 || llvm::none_of(body_.block->stmts, [&](const Stmt& each) { return &each == &stmt; }))
    refuse("point 0 must be a function's first, and in its outermost block");
}

void Verifier::check(const Suspend& node, const Context& context) {
  if (body_.barsSuspend) refuse(Twine(body_.barsSuspend) + " cannot suspend");
  checkHolderVariable(node.holder);
  checkPoint(node.point, context.stmt);
  gives(context, boolType);

  if (std::holds_alternative<Yield>(node.leave.exit)) refuse("the block of a `@suspend` must leave its function");
  const llvm::SaveAndRestore<const char*> bar(body_.barsSuspend, "the block of a `@suspend`");
  const llvm::SaveAndRestore labels(body_.openLabels, {});
  checkBlock(node.leave, {unitType});
}

void Verifier::check(const Resume& node, const Context& context) {
  expectHolder(operand(node.holder));
  expect(operand(node.point), int32Type, "the point");
  expect(operand(node.signal), boolType, "the signal");
  gives(context, unitType);
}

void Verifier::check(const CopyStart& node, const Context& context) {
  expect(operand(node.to), expectHolder(operand(node.from)), "the second holder");
  gives(context, unitType);
}

} // namespace funarg::ir::verifier
