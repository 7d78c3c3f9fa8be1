// The code that runs only on the way to a failure or an exception, and so is not worth optimising.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

/// Whether `inner` is a branch of `owner` that goes straight to a `Fail` or a `Throw`: with no loop and no jump.
bool onlyFails(const Stmt& owner, const Block& inner);

} // namespace funarg::ir
