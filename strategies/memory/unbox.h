#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `unbox` pass.
void unboxVariants(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> unboxOptions();

} // namespace funarg::strategies
