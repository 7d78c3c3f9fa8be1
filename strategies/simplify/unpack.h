#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `unpack` pass.
void unpackClosures(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> unpackOptions();

} // namespace funarg::strategies
