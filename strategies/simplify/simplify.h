#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `simplify` pass.
void simplify(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
