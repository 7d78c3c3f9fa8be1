// Borrowing is inferred as in Ullrich and de Moura's "Counting Immutable Beans" (2019). A parameter is borrowed unless
// - the function stores it, returns it, or passes it to one that is owned;
// - a tail call on a cycle of them passes it something that the caller would have to release afterwards;
// - an indirect call may reach both it and one that is owned; or
// - another unit may call the function, and so must be able to make a tail call without knowing it.
#include "strategies/counting/ownership.h"

#include "ir/traverse.h"
#include "ir/units.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

/// An edge says that if one parameter is owned, so is another. The last vertex leads to those that are in any case.
class OwnershipRules {
public:
  OwnershipRules(const Module& module, const Derivations& derivations)
      : derivations_(derivations), implies_(module.variables.size() + 1), lenders_(module.variables.size()) {
    for (const VarId var : derivations.inOrder()) {
      const Derivation& derivation = derivations[var];
      if (derivation.kind == Derivation::Kind::Parameter || derivation.kind == Derivation::Kind::Given)
        lenders_[var.index] = var;
      if (derivation.kind == Derivation::Kind::Alias || derivation.kind == Derivation::Kind::Part)
        lenders_[var.index] = lenders_[derivation.from.index];
    }
  }

  void own(const Atom& value) { imply({}, value); }
  /// If `param` is owned, or is none, then so is `value` if that is a parameter.
  void imply(VarId param, const Atom& value) {
    const VarId source = derivations_.sourceOf(value);
    if (source && derivations_[source].kind == Derivation::Kind::Parameter)
      (param ? implies_[param.index] : implies_.back()).push_back(source.index);
  }
  void passRoundCycle(const Atom& argument, VarId param) {
    const VarId lender = argument.var() ? lenders_[argument.var().index] : VarId{};
    if (derivations_.sourceOf(argument) && (!lender || derivations_[lender].kind != Derivation::Kind::Given))
      imply(lender, param);
  }

  std::vector<bool> solve() const {
    std::vector<bool> isOwned(implies_.size());
    for (const uint32_t vertex : postOrder(implies_, implies_.size() - 1)) isOwned[vertex] = true;
    return isOwned;
  }

private:
  const Derivations& derivations_;
  Graph implies_;
  std::vector<VarId> lenders_; ///< The parameter, or the given value, that each variable is a lasting part of.
};

} // namespace

Ownership::Ownership(const Module& module)
    : module_(module), derivations_(module), calls_(module), facts_(module.variables.size()) {
  inferParameters();
  for (const VarId var : derivations_.inOrder()) facts_[var.index] = factsOf(var);
}

VarId Ownership::parameterOf(const Stmt& call, size_t index) const {
  if (const auto* direct = call.as<Call>()) return module_.functions[direct->callee].body.params[index];
  if (!call.as<Apply>() && !call.as<Invoke>()) return {};
  const std::vector<const Block*>& bodies = calls_.sets()[calls_.setOf(call)].bodies;
  return bodies.empty() ? VarId{} : bodies.front()->params[index];
}

void Ownership::inferParameters() {
  OwnershipRules rules(module_, derivations_);
  for (const FuncId id : Exports(module_).functions)
    for (const VarId param : module_.functions[id].body.params) rules.own(param);
  for (const CallGraph::TargetSet& set : calls_.sets())
    for (const Block* body : set.bodies)
      for (const auto [param, first] : llvm::zip_equal(body->params, set.bodies.front()->params)) {
        rules.imply(set.isOpen ? VarId{} : first, param);
        rules.imply(param, first);
      }
  const auto addStatement = [&](const Stmt& stmt) {
    size_t index = 0;
    forEachOperand(stmt.op, [&](const Atom& operand) {
      const VarId param = parameterOf(stmt, index);
      if (derivations_.stores(stmt, index++) || param) rules.imply(param, operand);
      if (param && calls_.isOnTailCycle(stmt)) rules.passRoundCycle(operand, param);
    });
  };
  for (const Function& function : module_.functions) {
    std::unordered_set<const Block*> projections;
    walkBlocks(function.body, [&](const Block& block) {
      for (const Stmt& stmt : block.stmts) {
        addStatement(stmt);
        if (projectedBy(stmt)) projections.insert(&stmt.as<Match>()->arms.front().body);
      }
      if (const Atom* result = operandOf(block.exit); result && !projections.contains(&block)) rules.own(*result);
    });
  }
  isOwnedParameter_ = rules.solve();
}

Ownership::Facts Ownership::factsOf(VarId var) const {
  using enum Derivation::Kind;
  const Derivation& derivation = derivations_[var];
  const Facts from = derivation.from ? facts_[derivation.from.index] : Facts{}, owner{var, var}, lent{.isLent = true};
  switch (derivation.kind) {
  case Uncounted:
  case Pinned: break;
  case Fresh: return owner;
  case Parameter: return isOwnedParameter_[var.index] ? owner : lent;
  case Given: return lent;
  case Alias: return from;
  case Read: return derivation.isSteady ? from : owner;
  case Part:
    if (from.isLent) return lent;
    [[fallthrough]];
  case Load: return derivation.isSteady ? Facts{.keeper = from.keeper} : owner;
  }
  return {};
}

bool Ownership::takes(const Stmt& stmt, size_t index, const Atom& operand) const {
  if (!isCounted(operand)) return false;
  if (const VarId param = parameterOf(stmt, index)) return isOwnedParameter_[param.index];
  const Placement* placement = placementOf(stmt.op);
  const bool isOnStack = placement && *placement == Placement::Stack;
  return derivations_.stores(stmt, index) || (isOnStack && !facts_[operand.var().index].isLent);
}

} // namespace funarg::strategies
