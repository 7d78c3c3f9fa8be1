// Lowers statements.
#include "frontend/csharp/lowering/lowerer.h"
#include "ir/visit.h"

namespace funarg::frontend::csharp {
namespace {

bool needsOwnBlock(const Block& block) {
  return block.end || (block.scope && (block.scope->declaresLocals() || !block.scope->functions.empty()));
}

} // namespace

void Lowerer::lower(const Stmt& stmt) {
  const llvm::SaveAndRestore at(where, originOf(&stmt, stmt.where));
  ir::dispatch(
      stmt.node, [&](const Evaluate& node) { discard(*node.expression); },
      [&](const Block& node) {
        if (needsOwnBlock(node)) return lowerLabelled(stmt, node.end);
        for (const Stmt* inner : node.statements) lower(*inner);
      },
      [&](const If& node) { lower(node); }, [&](const Loop& loop) { lower(loop); },
      [&](const Jump& jump) { end(ir::Break{labelFor(jump.target)}); },
      [&](const Return& node) { returnWith(node.value ? lower(*node.value) : Atom()); }, [](const DeadEnd&) {});
}

/// The library's conditions on types are decided here. The user's dead code stays, since its lambdas still capture.
void Lowerer::lower(const If& node) {
  const Atom condition = lower(*node.condition);
  if (where.isUsers() || condition.var())
    return perform(ir::If{condition, blockFor(node.then), blockFor(node.otherwise)});
  if (const Stmt* taken = condition.constant()->bits ? node.then : node.otherwise) lower(*taken);
}

/// Lowers `stmt` as a block that a jump to `label` leaves.
void Lowerer::lowerLabelled(const Stmt& stmt, const Label* label) {
  ir::Block body = blockFor(&stmt, label);
  const auto used = frame_->labels.extract(label);
  if (!used && !needsOwnBlock(*stmt.as<Block>())) return splice(std::move(body));
  perform(ir::Nested{used ? used.mapped() : ir::LabelId{}, std::move(body)});
}

ir::Block Lowerer::blockFor(const Stmt* stmt, const Label* label) {
  const llvm::SaveAndRestore at(where, stmt ? originOf(stmt, stmt->where) : where);
  const Block* source = stmt ? stmt->as<Block>() : nullptr;
  if (source && source->end && source->end != label) source = nullptr;
  const auto lowerStatements = [&] {
    if (source)
      for (const Stmt* inner : source->statements) lower(*inner);
    else if (stmt)
      lower(*stmt);
    return Atom();
  };
  return block([&] { return inScope(source ? source->scope : nullptr, lowerStatements); });
}

/// The body's scope is entered only after the test, so the last test allocates no display class.
void Lowerer::lower(const Loop& loop) {
  const ir::LabelId label = labelFor(loop.end);
  const auto leaveUnlessTrue = [&] {
    if (!loop.condition) return;
    const Atom condition = lower(*loop.condition);
    if (condition == Atom::ofBool(true)) return;
    perform(ir::If{condition, {.where = where}, {.exit = ir::Break{label}, .where = where}});
  };
  const auto turn = [&] {
    if (!loop.testsAfterBody) leaveUnlessTrue();
    lowerLabelled(*loop.body, loop.next);
    for (const Expr* step : loop.steps) discard(*step);
    if (loop.testsAfterBody) leaveUnlessTrue();
    return Atom();
  };
  perform(ir::Loop{label, block([&] { return inScope(loop.scope, turn); })});
}

ir::LabelId Lowerer::labelFor(const Label* label) {
  ir::LabelId& id = frame_->labels[label];
  return id ? id : id = module.newLabel();
}

} // namespace funarg::frontend::csharp
