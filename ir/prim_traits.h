// What analyses need to know about each built-in operation. A new one does not compile until it is classed here.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

/// What an operation does besides computing a value from its operands.
enum class PrimEffect : uint8_t {
  None,
  Divides,       ///< It fails on an integer zero.
  Compares,      ///< On references it sees their identity.
  Hashes,        ///< It sees its operand's identity.
  TestsNull,     ///< It tells null from an object.
  RequiresValue, ///< The same, and fails on null.
  ReadsCounter,  ///< Its value depends on what has been allocated.
  Collects,      ///< Likewise, and it runs the collector.
  Hides,         ///< It gives back its operand, by a way that passes must treat as a global.
  Weakens,       ///< It keeps its operand where passes must treat it as in `Hides`'s global, and gives a handle.
  ReadsWeak,     ///< It reads that global. Its value depends on what has been collected.
  Acts,          ///< It prints, reads a clock, counts, writes into its operand or may fail.
};

constexpr PrimEffect effectOf(PrimOp op) {
  using enum PrimOp;
  // clang-format off
  switch (op) {
  case Add: case Sub: case Mul: case And: case Or: case Xor: case Shl: case Shr: case Neg: case Not:
  case Lt: case Le: case Gt: case Ge: case Convert: case Length: case SameFunction: case FunctionHash: case FreshId:
  case Reinterpret: case FunctionTag: case FunctionReceiver:
  case Sqrt: case Floor: case Ceil: case Round: case Sin: case Cos: case Tan: case Asin: case Acos: case Atan:
  case Exp: case Log: case Log2: case Log10: case Pow: case Atan2: case ParseFloat:
  case CharCategory: case ChangeCase: case CompareText: case HashText: case FindText: case ArgCount: case ArgChar:
    return PrimEffect::None;
  case Div: case Rem: return PrimEffect::Divides;
  case Eq: case Ne: return PrimEffect::Compares;
  case IdentityHash: return PrimEffect::Hashes;
  case IsNull: return PrimEffect::TestsNull;
  case CheckNotNull: return PrimEffect::RequiresValue;
  case AllocatedBytes: return PrimEffect::ReadsCounter;
  case LiveBytes: return PrimEffect::Collects;
  case Opaque: return PrimEffect::Hides;
  case NewWeak: return PrimEffect::Weakens;
  case ReadWeak: return PrimEffect::ReadsWeak;
  case Print: case Write: case FormatFloat: case Arg: case Clock: case Retain: case Release: return PrimEffect::Acts;
  }
  // clang-format on
  __builtin_unreachable();
}

constexpr bool testsNull(PrimOp op) {
  return effectOf(op) == PrimEffect::TestsNull || effectOf(op) == PrimEffect::RequiresValue;
}

/// Whether it could tell a copy of its first operand from the original.
constexpr bool seesIdentity(PrimOp op) {
  return effectOf(op) == PrimEffect::Compares || effectOf(op) == PrimEffect::Hashes ||
         effectOf(op) == PrimEffect::Weakens || testsNull(op);
}

constexpr bool readsMemoryCounter(PrimOp op) {
  return effectOf(op) == PrimEffect::ReadsCounter || effectOf(op) == PrimEffect::Collects ||
         effectOf(op) == PrimEffect::ReadsWeak;
}

/// Whether it looks inside a function value, so that closure conversion must replace it.
constexpr bool inspectsFunction(PrimOp op) {
  using enum PrimOp;
  return op == SameFunction || op == FunctionHash || op == FunctionTag || op == FunctionReceiver;
}

} // namespace funarg::ir
