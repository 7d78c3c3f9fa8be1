// Edits that several passes make to a converted module.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// A copy of a function's body that binds new variables and labels.
ir::Block cloneBody(ir::Module& module, const ir::Block& body);

/// Drops the functions that the entry function cannot reach, and renumbers the others.
void removeUnreachableFunctions(ir::Module& module);

/// The number of statements at any depth.
size_t sizeOf(const ir::Block& block);

} // namespace funarg::strategies
