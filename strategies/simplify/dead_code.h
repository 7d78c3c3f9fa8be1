// The backward half of `simplify`: work that is never needed, or only on some paths.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// Removes the statements whose values nothing uses and that have no effect.
void removeDeadCode(const ir::Module& module, ir::Block& body);

/// Moves each allocation into the one branch that uses it, if there is one.
void sinkAllocations(const ir::Module& module, ir::Block& body);

} // namespace funarg::strategies
