// The passes and strategies that funarg comes with.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

std::vector<Pass> builtinPasses();
std::vector<Strategy> builtinStrategies();

} // namespace funarg::strategies
