#include "frontend/csharp/lowering/statements.h"

#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/handlers.h"
#include "frontend/csharp/lowering/jumps.h"
#include "frontend/csharp/lowering/places.h"
#include "ir/visit.h"

namespace funarg::frontend::csharp {
namespace {

bool needsOwnBlock(const Block& block) {
  return block.end || (block.scope && (block.scope->declaresLocals() || !block.scope->functions.empty()));
}

} // namespace

void StatementLowering::lowerStatement(const Stmt& stmt) {
  const llvm::SaveAndRestore at(where, originOf(&stmt, stmt.where));
  ir::dispatch(
      stmt.node, [&](const Evaluate& node) { expressions_.discard(*node.expression); },
      [&](const Block& node) {
        if (needsOwnBlock(node)) return lowerLabelled(stmt, node.end);
        jumps_.lowerList(node.statements);
      },
      [&](const If& node) { lowerIf(node); }, [&](const Loop& loop) { lowerLoop(loop); },
      [&](const Jump& jump) { jumps_.jump(jump.target); },
      [](const Arrival&) { llvm_unreachable("a label is lowered with its list"); },
      [&](const ir::OneOf<TryCatch, TryFinally> auto& node) { handlers_.lower(node); },
      [&](const Return& node) { jumps_.returnWith(node.value ? expressions_.lower(*node.value) : Atom()); },
      [](const DeadEnd&) {});
}

/// The library's conditions on types are decided here. The user's dead code stays, since its lambdas still capture.
void StatementLowering::lowerIf(const If& node) {
  const Atom condition = expressions_.lower(*node.condition);
  if (where.isUsers() || condition.var())
    return perform(ir::If{condition, blockFor(node.then), blockFor(node.otherwise)});
  if (const Stmt* taken = condition.constant()->bits ? node.then : node.otherwise) lowerStatement(*taken);
}

/// Lowers `stmt` as a block that a jump to `label` leaves.
void StatementLowering::lowerLabelled(const Stmt& stmt, const Label* label) {
  if (label) jumps_.open(label);
  ir::Block body = blockFor(&stmt, label);
  const ir::LabelId used = label ? jumps_.close(label) : ir::LabelId{};
  if (!used && !needsOwnBlock(*stmt.as<Block>())) return splice(std::move(body));
  perform(ir::Nested{used, std::move(body)});
}

ir::Block StatementLowering::blockFor(const Stmt* stmt, const Label* label) {
  const llvm::SaveAndRestore at(where, stmt ? originOf(stmt, stmt->where) : where);
  const Block* source = stmt ? stmt->as<Block>() : nullptr;
  if (source && source->end && source->end != label) source = nullptr;
  const auto lowerStatements = [&] {
    if (source)
      jumps_.lowerList(source->statements);
    else if (stmt)
      lowerStatement(*stmt);
    return Atom();
  };
  return block([&] { return places_.inScope(source ? source->scope : nullptr, lowerStatements); });
}

/// The body's scope is entered only after the test, so the last test allocates no display class.
void StatementLowering::lowerLoop(const Loop& loop) {
  jumps_.open(loop.end);
  const ir::LabelId label = jumps_.labelFor(loop.end);
  const auto leaveUnlessTrue = [&] {
    if (!loop.condition) return;
    const Atom condition = expressions_.lower(*loop.condition);
    if (condition == Atom::ofBool(true)) return;
    perform(ir::If{condition, {.where = where}, {.exit = ir::Break{label}, .where = where}});
  };
  const auto turn = [&] {
    if (!loop.testsAfterBody) leaveUnlessTrue();
    lowerLabelled(*loop.body, loop.next);
    for (const Expr* step : loop.steps) expressions_.discard(*step);
    if (loop.testsAfterBody) leaveUnlessTrue();
    return Atom();
  };
  perform(ir::Loop{label, block([&] { return places_.inScope(loop.scope, turn); })});
}

} // namespace funarg::frontend::csharp
