#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `simplify` pass.
void simplify(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> simplifyOptions();

} // namespace funarg::strategies
