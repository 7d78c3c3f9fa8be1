#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `unpack` pass.
void unpackClosures(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
