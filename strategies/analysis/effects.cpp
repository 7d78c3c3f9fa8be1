#include "strategies/analysis/effects.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/visit.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

namespace {

bool isRemovable(const Module& module, const Prim& prim) {
  switch (effectOf(prim.op)) {
  case PrimEffect::None:
  case PrimEffect::Compares:
  case PrimEffect::Hashes:
  case PrimEffect::TestsNull:
  case PrimEffect::ReadsCounter: return true;
  case PrimEffect::Divides:
    return module.typeOf(prim.args[1]) == floatType || (prim.args[1].constant() && prim.args[1].constant()->bits != 0);
  case PrimEffect::RequiresValue:
  case PrimEffect::Collects:
  case PrimEffect::Hides:
  case PrimEffect::Acts: break;
  }
  return false;
}

/// Whether each of a statement's blocks does nothing but give a value.
bool onlySelects(const Stmt& stmt) {
  bool selects = true;
  forEachBlock(stmt.op, [&](const Block& block) {
    selects &= block.stmts.empty() && std::holds_alternative<Yield>(block.exit);
  });
  return selects;
}

} // namespace

bool isRemovable(const Module& module, const Stmt& stmt) {
  return dispatch(
      stmt.op, [&](const Prim& prim) { return isRemovable(module, prim); },
      [&](const OneOf<If, Match, IfBound, Nested> auto&) { return onlySelects(stmt); },
      anyOf<Copy, Read, GetGlobal, New, GetField, Construct, ArrayOf, Bind>(true),
      // A length or an index may be out of range, and a loop or a call may not end.
      anyOf<Assign, SetGlobal, SetField, NewArray, GetElement, SetElement, Lambda, FunctionRef, Call, Apply, Loop, For>(
          false));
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
