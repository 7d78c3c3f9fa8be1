// The meaning of the operations on numbers and bools, for the interpreter and for all that folds constants.
// Values are held as in a `Constant`.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

/// The width of an integer type.
unsigned bitsOf(TypeId integer);

/// A `Float32` from and to the bits that hold it. A NaN keeps its sign and payload both ways.
float float32Of(int64_t bits);
int64_t bitsOfFloat32(float value);

/// An arithmetic, bit, comparison or mathematical operation, or `Reinterpret`, on operands of `type`. One of a single
/// operand ignores `right`. None for an integer division by zero.
std::optional<int64_t> calculate(PrimOp op, TypeId type, int64_t left, int64_t right);

/// `PrimOp::Convert` from one number to another.
int64_t convertNumber(int64_t bits, TypeId from, TypeId to);

} // namespace funarg::ir
