// The verifier's rules for the built-in operations.
#pragma once

#include "ir/nodes.h"

#include <span>

namespace funarg::ir::verifier {

/// Throws a `Fault` unless `op` takes `operands` to `result`.
void checkPrim(const TypeTable& types, PrimOp op, std::span<const TypeId> operands, TypeId result);

} // namespace funarg::ir::verifier
