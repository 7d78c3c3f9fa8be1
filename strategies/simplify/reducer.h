// The forward half of `simplify`: copies a function's body while inlining calls and reading what is already known.
#pragma once

#include "strategies/analysis/raisers.h"
#include "strategies/analysis/record_uses.h"
#include "strategies/simplify/inlining.h"

namespace funarg::strategies {

/// A new body for `function`, with new variables, and with no call marked as a tail call.
ir::Block reduce(ir::Module& module, ir::FuncId function, const RecordUses& records, const Raisers& raisers,
                 InliningPolicy& policy);

} // namespace funarg::strategies
