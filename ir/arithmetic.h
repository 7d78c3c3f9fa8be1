// The meaning of the operations on numbers and bools, for the interpreter and for all that folds constants.
// Values are held as in a `Constant`.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

/// An arithmetic, bit, comparison or mathematical operation on operands of `type`. One of a single operand ignores
/// `right`. None for an integer division by zero.
std::optional<int64_t> calculate(PrimOp op, TypeId type, int64_t left, int64_t right);

/// `PrimOp::Convert` from one number to another.
int64_t convertNumber(int64_t bits, TypeId from, TypeId to);

} // namespace funarg::ir
