// The built-in functions and operators: what each takes, and what it lowers to.
#pragma once

#include "frontend/lam/types.h"

namespace funarg::frontend::lam {

struct Builtin {
  enum class Action : uint8_t { Prim, NewArray, CharAt, Cast, Search, Resume, CopyStart, Throw, Fail, Unreachable };

  /// The type of a parameter or a result. The primitives are in the order of `Shape`.
  enum class Operand : uint8_t {
    // clang-format off
    Bool, Byte, Char, UInt32, UInt64, Int8, Int16, Int32, Int, Float32, Float, Str, Text, Object, Unit,
    // clang-format on
    Any,        ///< One type wherever it stands in the signature.
    ArrayOfAny, ///< An array of that type.
    Given,      ///< The type that is written after the built-in's name.
    Sequence,   ///< What can be indexed.
    Number,
    AnyFloat,
    Printable,
    Message,
    Writable,
  };

  std::string_view name;
  std::vector<Operand> params;
  Operand result;
  Action action = Action::Prim;
  ir::PrimOp op = ir::PrimOp::Convert;
  bool isLoweredOnly = false;

  /// Whether it takes any number of its one parameter.
  bool isVariadic() const { return op == ir::PrimOp::Print; }
  bool neverReturns() const {
    return action == Action::Throw || action == Action::Fail || action == Action::Unreachable;
  }
};

/// The built-in of that name, or null. `@len` also finds `len`, for a dump in which the plain name is hidden.
const Builtin* findBuiltin(std::string_view name, bool isLowered);

/// What an operand from `Number` on may be. A lowered program may use all that the IR allows.
Shapes shapesOf(Builtin::Operand operand, bool isLowered);
/// What the operands of a unary or binary operator may be.
Shapes shapesOf(ir::PrimOp op, bool isLowered);

} // namespace funarg::frontend::lam
