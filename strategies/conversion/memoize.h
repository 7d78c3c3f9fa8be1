// The code of every cache: `slot ?? (slot = make())`.
#pragma once

#include "ir/builder.h"

namespace funarg::strategies {

/// A place that holds a reference and starts out null, named by the operation that reads it.
using CacheSlot = std::variant<ir::GetGlobal, ir::GetField, ir::Read>;

/// Appends the test of `slot`, and returns the operation that gives its value, running `make` first if it was null.
ir::Op memoize(ir::Builder& builder, ir::TypeId type, const CacheSlot& slot,
               llvm::function_ref<ir::Op(ir::Builder&)> make);

} // namespace funarg::strategies
