#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `specialize` pass.
void specializeLambdaSets(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> specializeOptions();

} // namespace funarg::strategies
