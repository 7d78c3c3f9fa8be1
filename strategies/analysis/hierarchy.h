// Records that extend each other.
#pragma once

#include "ir/types.h"

namespace funarg::strategies {

/// The record at the top of the hierarchy of `type`, or else `type` itself.
ir::TypeId rootOf(const ir::TypeTable& types, ir::TypeId type);
/// The record that `type` inherits the field from, or else `type` itself.
ir::TypeId declarerOf(const ir::TypeTable& types, ir::TypeId type, uint32_t field);

} // namespace funarg::strategies
