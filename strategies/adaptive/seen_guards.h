// The pass `guard-seen`.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

void guardSeenCalls(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> guardSeenOptions();

} // namespace funarg::strategies
