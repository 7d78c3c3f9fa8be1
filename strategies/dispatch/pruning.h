// Spares the code generator the functions that can never run.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// Empties each function that no run can enter, and drops each method that no call can reach. Every id and every other
/// function stays as it is, and so do all counts.
void emptyDeadFunctions(ir::Module& module);

} // namespace funarg::strategies
