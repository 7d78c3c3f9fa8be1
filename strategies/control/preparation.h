// Rewrites that leave a suspending function with less to save, and with fewer kinds of statement to re-enter.
#pragma once

#include "ir/module.h"
#include "strategies/pass.h"

#include <llvm/Support/Error.h>

namespace funarg::strategies {

/// Turns each `For`, `Match` and `IfBound` that suspends into a `Loop` or `If`s, whose blocks have no parameters.
void flattenBindingControl(ir::Module& module, ir::Block& body);

/// Computes again, at each use, the addresses and the other cheap values that would live across a suspension.
void recomputeAcrossSuspensions(ir::Module& module, ir::Block& body, Retention retention);

/// Fails with a `Diagnostic` if an address lives across a suspension and cannot be taken again.
llvm::Error checkAddressesAcrossSuspensions(const ir::Module& module, const ir::Block& body);

} // namespace funarg::strategies
