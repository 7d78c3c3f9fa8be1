#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `guard` pass.
void guardCalls(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> guardOptions();

} // namespace funarg::strategies
