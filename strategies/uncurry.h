#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `uncurry` pass.
void uncurryCalls(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
