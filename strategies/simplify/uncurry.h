#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `uncurry` pass.
void uncurryCalls(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> uncurryOptions();

} // namespace funarg::strategies
