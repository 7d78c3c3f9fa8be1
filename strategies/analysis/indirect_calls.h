// What is the same for a call of a function value and a virtual call.
#pragma once

#include "strategies/analysis/flow.h"

namespace funarg::strategies {

/// The closure or the receiver of an indirect call, or null for another statement.
inline const ir::Atom* calleeOf(const ir::Stmt& stmt) {
  if (const auto* apply = stmt.as<ir::Apply>()) return &apply->callee;
  if (const auto* invoke = stmt.as<ir::Invoke>()) return &invoke->args.front();
  return nullptr;
}

/// How many functions an indirect call of a variable can reach.
inline size_t countTargets(Flow& flow, const ir::Stmt& call) {
  const auto* invoke = call.as<ir::Invoke>();
  return invoke ? flow.targetsOf(*invoke).size() : flow[flow.of(calleeOf(call)->var())].members.size();
}

} // namespace funarg::strategies
