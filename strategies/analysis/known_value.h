// What can be said of all the values that reach a place, as far as it decides branches.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// An operation on constant integers or bools, or none if it is any other.
std::optional<ir::Constant> foldIntegers(const ir::Prim& prim, ir::TypeId result);

/// It starts as `None` and only widens, at most twice.
struct KnownValue {
  enum class Kind : uint8_t {
    None,     ///< No value has arrived.
    Constant, ///< Always this integer or bool, or always null.
    NotNull,
    Any,
  };

  Kind kind = Kind::None;
  ir::Constant constant;

  static KnownValue of(const ir::TypeTable& types, ir::Constant constant);
  static KnownValue ofBool(bool value) { return {Kind::Constant, {ir::boolType, value}}; }
  static KnownValue notNull() { return {Kind::NotNull}; }
  static KnownValue any() { return {Kind::Any}; }

  bool hasArrived() const { return kind != Kind::None; }
  /// Whether it may be null, or false.
  bool mayBeZero() const { return kind == Kind::Any || (kind == Kind::Constant && constant.bits == 0); }
  bool mayBeNonZero() const { return kind == Kind::Constant ? constant.bits != 0 : hasArrived(); }
  /// Takes in the values of `other`, and gives whether that changed anything.
  bool widen(const KnownValue& other);

  friend bool operator==(const KnownValue&, const KnownValue&) = default;
};

} // namespace funarg::strategies
