// Checks the invariants that ir/nodes.h and ir/types.h state.
#pragma once

#include "ir/module.h"

#include <llvm/Support/Error.h>

namespace funarg::ir {

/// Checks ids, scopes, types, labels and tail positions. The first fault comes back as a `Diagnostic`.
llvm::Error verify(const Module& module);

/// The first statement that only closure conversion can remove, or null.
/// Those are `Lambda`, `FunctionRef`, and the built-ins that look inside a function value.
const Stmt* findUnconverted(const Module& module);

} // namespace funarg::ir
