// Who calls whom.
#pragma once

#include "ir/module.h"
#include "strategies/analysis/graph.h"

#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {

/// The top-level functions that each one calls, binds or otherwise names, once for each mention. To make an object
/// is to mention each method of its class, and the entry function mentions those of texts.
Graph findReferences(const ir::Module& module);

/// The possible targets of indirect calls, in sets that calls share so that the graph stays linear in size.
/// After conversion these come from flow analysis. Before it, a call may reach any function value of its type, or any
/// method for its selector.
class CallGraph {
public:
  struct TargetSet {
    std::vector<const ir::Block*> bodies;
    /// Whether every body takes all the call's operands, as bound code and methods do. If not, only the last
    /// parameters are sure to match the last operands.
    bool takesClosure = true;
    bool isOpen = false; ///< Whether a separate compiler could not know the bodies.
  };

  explicit CallGraph(const ir::Module& module);

  const std::vector<TargetSet>& sets() const { return sets_; }
  /// The index in `sets` for an `Apply` or an `Invoke`.
  uint32_t setOf(const ir::Stmt& call) const { return setOfCall_.at(call.result); }
  /// Whether a tail call can lead back to the function that makes it through tail calls alone. What goes
  /// to another unit may come back to anything that other units can call.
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
