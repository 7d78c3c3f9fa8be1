#include "ir/arithmetic.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MathExtras.h>

#include <cmath>
#include <limits>

namespace funarg::ir {
namespace {

/// How many more bits of fraction a double has than a single.
constexpr unsigned extraFractionBits = std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
constexpr uint32_t singleFraction = 0x007F'FFFF, singleExponent = 0x7F80'0000;
constexpr uint64_t doubleExponent = 0x7FF0'0000'0000'0000;

int64_t wrap(uint64_t bits, TypeId type) {
  if (type == boolType) return static_cast<int64_t>(bits);
  const unsigned width = bitsOf(type);
  return isUnsigned(type) ? static_cast<int64_t>(bits & llvm::maxUIntN(width)) : llvm::SignExtend64(bits, width);
}

int64_t shiftCount(int64_t count, TypeId type) { return count & (bitsOf(type) - 1); }

template <class Number> bool compare(PrimOp op, Number left, Number right) {
  switch (op) {
  case PrimOp::Eq: return left == right;
  case PrimOp::Ne: return left != right;
  case PrimOp::Lt: return left < right;
  case PrimOp::Le: return left <= right;
  case PrimOp::Gt: return left > right;
  default: return left >= right;
  }
}

/// Unsigned arithmetic wraps where signed arithmetic is undefined.
uint64_t onIntegers(PrimOp op, TypeId type, int64_t left, int64_t right) {
  const uint64_t a = left, b = right;
  switch (op) {
  case PrimOp::Add: return a + b;
  case PrimOp::Sub: return a - b;
  case PrimOp::Mul: return a * b;
  case PrimOp::Div:
    if (isUnsigned(type)) return a / b;
    return right == -1 ? -a : left / right;
  case PrimOp::Rem:
    if (isUnsigned(type)) return a % b;
    return right == -1 ? 0 : left % right;
  case PrimOp::And: return a & b;
  case PrimOp::Or: return a | b;
  case PrimOp::Xor: return a ^ b;
  case PrimOp::Shl: return a << shiftCount(right, type);
  case PrimOp::Shr: return isUnsigned(type) ? a >> shiftCount(right, type) : left >> shiftCount(right, type);
  case PrimOp::Neg: return -a;
  case PrimOp::Not: return a ^ 1;
  default: llvm_unreachable("not an operation on integers");
  }
}

double onFloats(PrimOp op, double a, double b) {
  switch (op) {
  case PrimOp::Add: return a + b;
  case PrimOp::Sub: return a - b;
  case PrimOp::Mul: return a * b;
  case PrimOp::Div: return a / b;
  case PrimOp::Rem: return std::fmod(a, b);
  case PrimOp::Neg: return -a;
  case PrimOp::Sqrt: return std::sqrt(a);
  case PrimOp::Floor: return std::floor(a);
  case PrimOp::Ceil: return std::ceil(a);
  case PrimOp::Round: return std::nearbyint(a);
  case PrimOp::Sin: return std::sin(a);
  case PrimOp::Cos: return std::cos(a);
  case PrimOp::Tan: return std::tan(a);
  case PrimOp::Asin: return std::asin(a);
  case PrimOp::Acos: return std::acos(a);
  case PrimOp::Atan: return std::atan(a);
  case PrimOp::Log2: return std::log2(a);
  case PrimOp::Log10: return std::log10(a);
  case PrimOp::Exp: return std::exp(a);
  case PrimOp::Log: return std::log(a);
  case PrimOp::Pow: return std::pow(a, b);
  case PrimOp::Atan2: return std::atan2(a, b);
  default: llvm_unreachable("not an operation on floats");
  }
}

template <class Integer> Integer saturate(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value <= static_cast<double>(Limits::min())) return Limits::min();
  return value >= static_cast<double>(Limits::max()) ? Limits::max() : static_cast<Integer>(value);
}

int64_t floatToInteger(double value, TypeId to) {
  if (to == int32Type) return saturate<int32_t>(value);
  if (to == uint32Type) return saturate<uint32_t>(value);
  return wrap(to == uint64Type ? saturate<uint64_t>(value) : saturate<int64_t>(value), to);
}

/// Rounds once. Going through a double would round a long integer twice.
template <class Number> int64_t toFloat(Number value, TypeId to) {
  return to == float32Type ? bitsOfFloat32(static_cast<float>(value))
                           : std::bit_cast<int64_t>(static_cast<double>(value));
}

int64_t reinterpret(int64_t bits, TypeId from) {
  if (from == float32Type) return std::bit_cast<int32_t>(float32Of(bits));
  return from == int32Type ? bitsOfFloat32(std::bit_cast<float>(static_cast<int32_t>(bits))) : bits;
}

} // namespace

unsigned bitsOf(TypeId integer) {
  if (integer == byteType || integer == int8Type) return 8;
  if (integer == charType || integer == int16Type) return 16;
  return integer == uint32Type || integer == int32Type ? 32 : 64;
}

// The processor's conversions would make a signalling NaN quiet, so these two move a NaN's bits themselves.

float float32Of(int64_t bits) {
  const auto value = std::bit_cast<double>(bits);
  const uint32_t fraction = (bits >> extraFractionBits) & singleFraction;
  if (!std::isnan(value) || fraction == 0) return static_cast<float>(value);
  return std::bit_cast<float>(uint32_t{bits < 0} << 31 | singleExponent | fraction);
}

int64_t bitsOfFloat32(float value) {
  if (!std::isnan(value)) return std::bit_cast<int64_t>(static_cast<double>(value));
  const uint64_t fraction = std::bit_cast<uint32_t>(value) & singleFraction;
  return static_cast<int64_t>(uint64_t{std::signbit(value)} << 63 | doubleExponent | fraction << extraFractionBits);
}

std::optional<int64_t> calculate(PrimOp op, TypeId type, int64_t left, int64_t right) {
  if (op == PrimOp::Reinterpret) return reinterpret(left, type);
  const bool compares = op >= PrimOp::Eq && op <= PrimOp::Ge;
  if (isFloat(type)) {
    // A double is more than twice as precise as a single, so rounding its result gives the single's own.
    const auto a = std::bit_cast<double>(left), b = std::bit_cast<double>(right);
    return compares ? compare(op, a, b) : toFloat(onFloats(op, a, b), type);
  }
  if (compares) return isUnsigned(type) ? compare<uint64_t>(op, left, right) : compare(op, left, right);
  if (right == 0 && (op == PrimOp::Div || op == PrimOp::Rem)) return std::nullopt;
  return wrap(onIntegers(op, type, left, right), type);
}

int64_t convertNumber(int64_t bits, TypeId from, TypeId to) {
  if (from == to) return bits;
  if (isFloat(from)) {
    const auto value = std::bit_cast<double>(bits);
    return isFloat(to) ? toFloat(value, to) : floatToInteger(value, to);
  }
  if (!isFloat(to)) return wrap(bits, to);
  return isUnsigned(from) ? toFloat(static_cast<uint64_t>(bits), to) : toFloat(bits, to);
}

} // namespace funarg::ir
