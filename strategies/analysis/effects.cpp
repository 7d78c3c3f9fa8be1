#include "strategies/analysis/effects.h"

#include "ir/traverse.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

namespace {

bool isRemovable(const Module& module, const Prim& prim) {
  switch (prim.op) {
  case PrimOp::Div:
  case PrimOp::Rem:
    return module.typeOf(prim.args[1]) == floatType || (prim.args[1].constant() && prim.args[1].constant()->bits != 0);
  case PrimOp::CheckNotNull:
  case PrimOp::Opaque:
  case PrimOp::Print:
  case PrimOp::Write:
  case PrimOp::FormatFloat:
  case PrimOp::Arg:
  case PrimOp::LiveBytes: return false;
  default: return true;
  }
}

} // namespace

bool isRemovable(const Module& module, const Stmt& stmt) {
  if (const auto* prim = stmt.as<Prim>()) return isRemovable(module, *prim);
  if (stmt.as<If>() || stmt.as<Match>() || stmt.as<IfBound>() || stmt.as<Nested>()) {
    bool onlySelects = true;
    forEachBlock(stmt.op, [&](const Block& block) {
      onlySelects &= block.stmts.empty() && std::holds_alternative<Yield>(block.exit);
    });
    return onlySelects;
  }
  return stmt.as<Copy>() || stmt.as<Read>() || stmt.as<GetGlobal>() || stmt.as<New>() || stmt.as<GetField>() ||
         stmt.as<Construct>() || stmt.as<ArrayOf>() || stmt.as<Bind>();
}

UseCounts countUses(const Block& body) {
  UseCounts counts;
  walkUses(body, [&](VarId var) { ++counts[var]; });
  return counts;
}

const Match* dispatchOf(const Function& function) {
  const Block& body = function.body;
  const Match* match = body.stmts.size() == 1 && !body.params.empty() ? body.stmts.front().as<Match>() : nullptr;
  if (!match || match->subject != body.params.front() || match->arms.size() < 2) return nullptr;
  const auto onlyCalls = [](const Arm& arm) {
    return arm.body.stmts.empty() ? std::holds_alternative<Unreachable>(arm.body.exit)
                                  : isTailCall(arm.body.stmts.front().op);
  };
  return std::ranges::all_of(match->arms, onlyCalls) ? match : nullptr;
}

} // namespace funarg::strategies
