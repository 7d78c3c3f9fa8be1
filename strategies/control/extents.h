// The stretch of a function over which each variable needs its field. Two that do not overlap can share one.
#pragma once

#include "ir/module.h"
#include "strategies/pass.h"

#include <unordered_map>

namespace funarg::strategies {

/// Positions count through the function's text.
struct Extent {
  uint32_t first = 0;
  uint32_t bound = 0; ///< From here on, the variable is in scope.
  uint32_t last = 0;
  ir::VarId lastStatement; ///< The one after which its field can be cleared, or none.

  bool holdsValueAt(uint32_t position) const { return bound <= position && position <= last; }
};

struct Extents {
  std::unordered_map<ir::VarId, Extent> variables;
  std::map<int32_t, uint32_t> points;
  uint32_t end = 0;
};

/// An extent ends with the last statement of the variable's block that mentions it. Under `Retention::Scope`, that of
/// a named variable is its whole block, and a temporary's lasts as long as the expression that it is part of.
Extents findExtents(const ir::Module& module, const ir::Block& body, Retention retention);

} // namespace funarg::strategies
