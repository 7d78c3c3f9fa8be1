// Reads off a plan how each function gets at each of its captures.
#pragma once

#include "strategies/conversion/plan.h"

namespace funarg::strategies {

/// Records a `StoredCapture` for each capture of each lambda. Cells must be in place already.
void recordCaptures(const ir::Module& module, const ir::ScopeTree& tree, const ClosurePlan& plan, Journal& journal);

} // namespace funarg::strategies
