// Lets a statement go straight to what it works on, where the steps in between are known. Those steps may then be dead,
// and an object or a variable that nothing else refers to can be taken apart.
#pragma once

#include "ir/builder.h"
#include "strategies/simplify/knowledge.h"

namespace funarg::strategies {

/// Changes the operation of `stmt`, which has no blocks, and appends what it needs first.
void takeShortcut(ir::Stmt& stmt, const Knowledge& known, ir::Builder& builder);

} // namespace funarg::strategies
