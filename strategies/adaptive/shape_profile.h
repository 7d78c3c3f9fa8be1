// Counts, in a rehearsal, the calls that each shape makes of its children.
#pragma once

#include "ir/interpreter/rehearsal.h"
#include "strategies/adaptive/tree_sites.h"

namespace funarg::strategies {

/// A kind of node, and the shapes of the nodes that it holds. Captured numbers are no part of it.
struct SeenShape {
  struct Child {
    uint32_t field;
    ir::Mark shape;     ///< None for null, and for what no `New` made.
    uint64_t calls = 0; ///< Those that flow analysis makes direct, as long as the child keeps its general code.
  };
  NodeKind kind;
  ir::VarId site; ///< None if it has no children.
  std::vector<Child> children = {};
  uint64_t polymorphicCalls = 0;
  std::map<ir::FuncId, uint64_t> entries = {}; ///< How many calls of it went to each function.
};

struct ShapeProfile {
  std::vector<SeenShape> shapes{1}; ///< By mark, so each comes after its children. The first stands for none.
  /// How many nodes each site made in the second half of the rehearsal, when setting up is likely to be over.
  std::unordered_map<ir::VarId, uint64_t> lateNodes;
};

ShapeProfile profileShapes(const ir::Module& module, const TreeSites& sites, const std::vector<std::string>& args,
                           uint64_t steps);

} // namespace funarg::strategies
