#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `cache` pass: a closure that would be the same each time is made once per program, receiver or loop.
void cacheClosures(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> cacheOptions();

} // namespace funarg::strategies
