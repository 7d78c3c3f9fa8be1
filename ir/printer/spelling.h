// The words and symbols of `.lam`, so that the printer writes exactly what the front end reads.
#pragma once

#include "ir/nodes.h"

#include <array>
#include <string_view>

namespace funarg::ir::spelling {

/// The number after `@format`. It changes only if an old dump would no longer mean the same.
inline constexpr int formatVersion = 1;

bool isKeyword(std::string_view word);

/// Indexed by `Primitive`.
inline constexpr std::array<std::string_view, 14> primitives{"bool",  "byte",  "char",  "uint32", "uint64",
                                                             "int8",  "int16", "int32", "int",    "float32",
                                                             "float", "str",   "text",  "object"};

/// The ending of an integer literal that is no `int`.
struct Suffix {
  std::string_view text;
  TypeId type;
};
inline constexpr std::array<Suffix, 7> suffixes{{{"u8", byteType},
                                                 {"u16", charType},
                                                 {"u32", uint32Type},
                                                 {"u64", uint64Type},
                                                 {"i8", int8Type},
                                                 {"i16", int16Type},
                                                 {"i32", int32Type}}};
inline constexpr std::string_view float32Suffix = "f32";

/// The letters that may follow a backslash, and the character that each stands for.
inline constexpr std::string_view escapeLetters = "ntr0\\\"'", escaped{"\n\t\r\0\\\"'", escapeLetters.size()};

/// How tightly an expression binds, loosest first.
enum class Precedence : uint8_t { Any, Or, And, Compare, BitOr, BitXor, BitAnd, Shift, Sum, Product, Prefix, Postfix };

constexpr Precedence tighter(Precedence precedence) { return Precedence(static_cast<uint8_t>(precedence) + 1); }

struct BinaryOperator {
  std::string_view symbol;
  PrimOp op;
  Precedence precedence;

  /// Whether there is a form such as `+=`.
  bool canAssign() const { return precedence >= Precedence::Sum; }
};

/// These give null for what is no binary operator.
const BinaryOperator* binaryOperator(std::string_view symbol);
const BinaryOperator* binaryOperator(PrimOp op);

/// The operator or built-in that performs `op`. Empty for `Convert`, which is spelled as its result's type.
std::string_view nameOf(PrimOp op);

} // namespace funarg::ir::spelling
