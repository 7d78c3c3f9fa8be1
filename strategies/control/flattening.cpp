// A resumed function cannot enter a block that needs a counter or a payload, so these move into variables.
//   before: match s { A(x) => a, B => b }
//   after:  var held = 0; let arm = match s { A(y) => { held = y; 0 }, B => 1 }; if arm == 0 { let x = held; a } else {
//   b }
#include "ir/builder.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "strategies/control/preparation.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Makes `block` start by reading its parameters from `variables`.
void readParameters(Block& block, const std::vector<VarId>& variables) {
  std::vector<Stmt> reads;
  for (const auto [param, var] : llvm::zip_equal(block.params, variables))
    reads.push_back({param, Read{var}, block.where});
  block.stmts.insert(block.stmts.begin(), reads.begin(), reads.end());
  block.params.clear();
}

void flattenFor(Stmt& stmt, For& loop, Builder& builder) {
  const VarId counter = loop.body.params.front();
  const VarId next = builder.declare(loop.low, builder.module.variables[counter].name);
  builder.module.variables[next].where = builder.module.variables[counter].where;
  const LabelId label = loop.label ? loop.label : builder.module.newLabel();

  Block turn{.where = stmt.where};
  Builder inner(builder.module, turn, stmt.where);
  inner.define(counter, Read{next});
  inner.perform(If{inner.prim(boolType, PrimOp::Lt, {counter, loop.high}),
                   {.where = stmt.where},
                   {.exit = Break{label}, .where = stmt.where}});
  inner.perform(Assign{next, inner.prim(intType, PrimOp::Add, {counter, Atom::ofInt(1)})});
  loop.body.params.clear();
  inner.perform(Nested{{}, std::move(loop.body)});
  builder.define(stmt.result, Loop{label, std::move(turn)});
}

void flattenChoice(Stmt& stmt, Builder& builder) {
  Module& module = builder.module;
  std::vector<Block> arms;
  forEachBlock(stmt.op, [&](Block& arm) {
    Block choose{.exit = Yield{Atom::ofInt(std::ssize(arms))}, .where = arm.where};
    std::vector<VarId> held;
    for (const VarId param : arm.params) {
      held.push_back(builder.declare(Atom::zero(module.typeOf(param))));
      choose.params.push_back(module.newVariable(module.typeOf(param)));
      Builder(module, choose, arm.where).perform(Assign{held.back(), choose.params.back()});
    }
    readParameters(arm, held);
    arms.push_back(std::exchange(arm, std::move(choose)));
  });
  const VarId chosen = builder.emit(intType, std::move(stmt.op));

  Block rest = std::move(arms.back());
  for (int64_t index = std::ssize(arms) - 2; index >= 0; --index)
    rest = builder.makeBlock([&](Builder& inner) {
      const VarId isChosen = inner.prim(boolType, PrimOp::Eq, {chosen, Atom::ofInt(index)});
      return inner.emit(module.typeOf(stmt.result), If{isChosen, std::move(arms[index]), std::move(rest)});
    });
  builder.define(stmt.result, Nested{{}, std::move(rest)});
}

} // namespace

void flattenBindingControl(Module& module, Block& body) {
  rewrite(module, body, [&](Stmt& stmt, Builder& builder) {
    if (!(stmt.as<For>() || stmt.as<Match>() || stmt.as<IfBound>()) || suspendsOf(stmt).empty()) return false;
    if (auto* loop = stmt.as<For>())
      flattenFor(stmt, *loop, builder);
    else
      flattenChoice(stmt, builder);
    return true;
  });
}

} // namespace funarg::strategies
