#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `simplify` pass.
void simplify(ir::Module& module, Journal& journal, const Settings& settings);

/// By origin, so that a function's copies count too.
using HotFunctions = std::set<ir::OriginId>;
/// As `simplify`, and inlines more into the functions that are known to be hot.
void simplifyWithHot(ir::Module& module, Journal& journal, const Settings& settings, const HotFunctions& hot);

std::vector<Option> simplifyOptions();

} // namespace funarg::strategies
