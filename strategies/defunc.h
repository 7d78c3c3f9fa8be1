#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `defunc` pass.
void defunctionalize(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
