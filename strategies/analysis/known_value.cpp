#include "strategies/analysis/known_value.h"

#include "ir/arithmetic.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

namespace {

bool isExact(TypeId type) { return isInteger(type) || type == boolType; }

} // namespace

std::optional<Constant> foldIntegers(const Prim& prim, TypeId result) {
  const auto isKnown = [&](const Atom& atom) { return atom.constant() && isExact(atom.constant()->type); };
  if (prim.op > PrimOp::Convert || !isExact(result) || !std::ranges::all_of(prim.args, isKnown)) return std::nullopt;
  const Constant left = *prim.args.front().constant(), right = *prim.args.back().constant();
  const std::optional<int64_t> bits = prim.op == PrimOp::Convert ? convertNumber(left.bits, left.type, result)
                                                                 : calculate(prim.op, left.type, left.bits, right.bits);
  return bits ? std::optional(Constant{result, *bits}) : std::nullopt;
}

KnownValue KnownValue::of(const TypeTable& types, Constant constant) {
  if (isExact(constant.type)) return {Kind::Constant, constant};
  if (!types.isReference(constant.type) || constant.type == strType) return any();
  // All nulls are one, so that a cast of null is the same value.
  return constant.bits == 0 ? KnownValue{Kind::Constant, {objectType}} : notNull();
}

bool KnownValue::widen(const KnownValue& other) {
  if (!other.hasArrived() || other == *this || kind == Kind::Any) return false;
  *this = hasArrived() ? any() : other;
  return true;
}

} // namespace funarg::strategies
