// How much room 64-bit .NET gives values, padding included. Only sizes follow .NET: `Layouts` places the slots.
#pragma once

#include "ir/layout.h"

namespace funarg::ir {

/// The size of these fields in a class, before it is rounded up to a word. A tuple counts as a `ValueTuple`, and a
/// value record as a struct.
uint32_t clrFieldBytes(Layouts& layouts, const TypeTable& types, const std::vector<TypeId>& fields);

} // namespace funarg::ir
