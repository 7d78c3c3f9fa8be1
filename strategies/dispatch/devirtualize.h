// The half of `defunc` that deals with virtual calls.
#pragma once

#include "strategies/decisions.h"

namespace funarg::strategies {

/// Which virtual calls stay. By default none does.
struct VirtualCallLimits {
  uint32_t treeCalls = UINT32_MAX;  ///< From this many calls among a set's own methods, the set is a tree.
  uint32_t maxMethods = UINT32_MAX; ///< The most methods that one call picks among by tests.
};

void devirtualize(ir::Module& module, Journal& journal, VirtualCallLimits limits);

} // namespace funarg::strategies
