// How much room 64-bit .NET gives values, padding included. `Layouts` places the slots within that room.
#pragma once

#include "ir/layout.h"

namespace funarg::ir {

struct ClrFields {
  std::vector<uint32_t> offsets;
  uint32_t end = 0; ///< Not rounded up to a word.
};

/// Where .NET puts these fields of a class whose header or base ends at `start`. A tuple counts as a `ValueTuple`, and
/// a value record as a struct.
ClrFields placeClrFields(Layouts& layouts, const TypeTable& types, const std::vector<TypeId>& fields, uint32_t start);

} // namespace funarg::ir
