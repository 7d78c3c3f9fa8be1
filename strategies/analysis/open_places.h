// What of a flow analysis a separate compiler could not know.
#pragma once

#include "strategies/analysis/flow.h"

#include <unordered_set>

namespace funarg::strategies {

/// Flow always follows the whole program. A class that it has followed across a unit's border is *open*: a pass must
/// act as if it had further members, and further callers, that are unknown.
class OpenPlaces {
public:
  OpenPlaces(const ir::Module& module, Flow& flow);

  /// By their representatives. None in a program that is compiled as a whole.
  const std::unordered_set<FlowId>& classes() const { return open_; }
  /// For a callee or a receiver. Where flow does not follow the type, its answers rest on the whole program.
  bool contains(const ir::Atom& value) const;

private:
  const ir::Module& module_;
  Flow& flow_;
  std::unordered_set<FlowId> open_;
};

} // namespace funarg::strategies
