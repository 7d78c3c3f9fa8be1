#include "strategies/analysis/effects.h"

#include "ir/predicates.h"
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
  case PrimEffect::ReadsWeak:
  case PrimEffect::ReadsCounter: return true;
  case PrimEffect::Divides:
    return isFloat(module.typeOf(prim.args[1])) || (prim.args[1].constant() && prim.args[1].constant()->bits != 0);
  case PrimEffect::RequiresValue:
  case PrimEffect::Collects:
  case PrimEffect::Hides:
  case PrimEffect::Weakens:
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

bool branchesOnClass(const Block& block, VarId object) {
  if (block.stmts.size() != 2) return false;
  const auto* test = block.stmts.front().as<IsInstance>();
  const auto* branch = block.stmts.back().as<If>();
  const auto callsMethod = [&](const Block& arm) {
    const bool onlyCasts = arm.stmts.size() == 1 || (arm.stmts.size() == 2 && arm.stmts.front().as<Cast>());
    return (onlyCasts && isTailCall(arm.stmts.back().op)) || branchesOnClass(arm, object);
  };
  return test && test->object == object && branch && branch->condition == block.stmts.front().result &&
         callsMethod(branch->then) && callsMethod(branch->otherwise);
}

} // namespace

bool isRemovable(const Module& module, const Stmt& stmt) {
  return dispatch(
      stmt.op, [&](const Prim& prim) { return isRemovable(module, prim); },
      [&](const OneOf<If, Match, IfBound, Nested> auto&) { return onlySelects(stmt); },
      anyOf<Copy, Read, GetGlobal, New, GetField, Construct, ArrayOf, VariableAddress, GlobalAddress, FieldAddress,
            Load, Cast, IsInstance, Bind>(true),
      // A length or an index may be out of range, and a loop or a call may not end.
      anyOf<Assign, SetGlobal, SetField, NewArray, GetElement, SetElement, ElementAddress, Store, Lambda, FunctionRef,
            Call, Apply, Invoke, Loop, For, Try, Search, Suspend, Resume, CopyStart>(false));
}

bool runsOtherCode(const Stmt& stmt) {
  return stmt.as<Call>() || stmt.as<Apply>() || stmt.as<Invoke>() || stmt.as<Search>() || stmt.as<Suspend>() ||
         stmt.as<Resume>();
}

bool mayRepeat(const Stmt& owner, const Block& inner) {
  const auto* attempt = owner.as<Try>();
  return isLoop(owner) || (attempt && attempt->filter && &*attempt->filter == &inner);
}

UseCounts countUses(const Block& body) {
  UseCounts counts;
  walkUses(body, [&](VarId var) { ++counts[var]; });
  return counts;
}

bool exposesVariables(const Block& body) {
  bool exposes = false;
  walk(body, [&](const Stmt& stmt) { exposes |= stmt.as<VariableAddress>() || stmt.as<Try>(); });
  return exposes;
}

std::unordered_set<VarId> findExposedVariables(const Block& body) {
  std::unordered_set<VarId> exposed;
  walk(body, [&](const Stmt& stmt) {
    if (const auto* address = stmt.as<VariableAddress>()) exposed.insert(address->var);
    if (const auto* attempt = stmt.as<Try>(); attempt && attempt->filter)
      walk(*attempt->filter, [&](const Stmt& inner) {
        if (const auto* assignment = inner.as<Assign>()) exposed.insert(assignment->var);
      });
  });
  return exposed;
}

bool dispatchesOnClass(const Function& function) {
  return !function.body.params.empty() && branchesOnClass(function.body, function.body.params.front());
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
