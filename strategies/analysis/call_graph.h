// Who calls whom.
#pragma once

#include "ir/module.h"
#include "strategies/analysis/graph.h"

#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {

/// The top-level functions that each one calls, binds or otherwise names, once for each mention.
Graph findReferences(const ir::Module& module);

/// The possible targets of indirect calls, in sets that calls share so that the graph stays linear in size.
/// After conversion these are lambda sets. Before it, a call may reach any function value of its type.
class CallGraph {
public:
  struct TargetSet {
    std::vector<const ir::Block*> bodies;
    /// Whether every body takes the function value and then the call's arguments, as bound code does.
    bool takesClosure = true;
  };

  explicit CallGraph(const ir::Module& module);

  const std::vector<TargetSet>& sets() const { return sets_; }
  /// The index in `sets` for an `Apply` statement.
  uint32_t setOf(const ir::Stmt& apply) const { return setOfCall_.at(apply.result); }
  /// Whether a tail call can lead back to the function that makes it through tail calls alone.
  bool isOnTailCycle(const ir::Stmt& call) const { return onTailCycle_.contains(call.result); }

private:
  void findSetsByFlow(const ir::Module& module);
  void findSetsByType(const ir::Module& module);
  void findTailCycles(const ir::Module& module);

  std::vector<TargetSet> sets_;
  std::unordered_map<ir::VarId, uint32_t> setOfCall_;
  std::unordered_set<ir::VarId> onTailCycle_;
};

} // namespace funarg::strategies
