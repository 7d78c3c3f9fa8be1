#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `defunc` pass.
void defunctionalizeAll(ir::Module& module, Journal& journal);
/// The `defunc-some` pass.
void defunctionalizeSome(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
