#include "ir/arithmetic.h"

#include <llvm/Support/ErrorHandling.h>

#include <cmath>
#include <limits>

namespace funarg::ir {
namespace {

int64_t wrap(uint64_t bits, TypeId type) {
  if (type == intType) return static_cast<int64_t>(bits);
  if (type == int32Type) return static_cast<int32_t>(bits);
  return type == charType ? static_cast<uint16_t>(bits) : static_cast<uint8_t>(bits);
}

int64_t shiftCount(int64_t count, TypeId type) {
  return count & (type == intType ? 63 : type == int32Type ? 31 : type == charType ? 15 : 7);
}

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
  case PrimOp::Div: return right == -1 ? -a : left / right;
  case PrimOp::Rem: return right == -1 ? 0 : left % right;
  case PrimOp::And: return a & b;
  case PrimOp::Or: return a | b;
  case PrimOp::Xor: return a ^ b;
  case PrimOp::Shl: return a << shiftCount(right, type);
  case PrimOp::Shr: return left >> shiftCount(right, type);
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

} // namespace

std::optional<int64_t> calculate(PrimOp op, TypeId type, int64_t left, int64_t right) {
  const bool compares = op >= PrimOp::Eq && op <= PrimOp::Ge;
  if (type == floatType) {
    const auto a = std::bit_cast<double>(left), b = std::bit_cast<double>(right);
    return compares ? compare(op, a, b) : std::bit_cast<int64_t>(onFloats(op, a, b));
  }
  if (compares) return compare(op, left, right);
  if (right == 0 && (op == PrimOp::Div || op == PrimOp::Rem)) return std::nullopt;
  return wrap(onIntegers(op, type, left, right), type);
}

int64_t convertNumber(int64_t bits, TypeId from, TypeId to) {
  if (to == floatType) return from == floatType ? bits : std::bit_cast<int64_t>(static_cast<double>(bits));
  if (from != floatType) return wrap(bits, to);
  const auto value = std::bit_cast<double>(bits);
  return to == int32Type ? saturate<int32_t>(value) : wrap(saturate<int64_t>(value), to);
}

} // namespace funarg::ir
