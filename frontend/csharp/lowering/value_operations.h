// Equality, hashing, order and text for each closed type, as .NET's default comparers and formatting find them.
// Those that a comparer has accept null.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class CallLowering;
class DelegateLowering;
class ExpressionLowering;
class FunctionLowering;
class Intrinsics;
class ObjectLowering;
class VirtualCalls;

class ValueOperations : LoweringUnit {
public:
  ValueOperations(const LoweringUnit& unit, CallLowering& calls, DelegateLowering& delegates,
                  ExpressionLowering& expressions, FunctionLowering& functions, Intrinsics& intrinsics,
                  ObjectLowering& objects, VirtualCalls& virtuals)
      : LoweringUnit(unit), calls_(calls), delegates_(delegates), expressions_(expressions), functions_(functions),
        intrinsics_(intrinsics), objects_(objects), virtuals_(virtuals) {}

  Atom same(Atom a, Atom b, const Type* type);
  Atom equal(Atom a, Atom b, const Type* type);
  Atom equalFields(Atom a, Atom b, const Type* type);
  Atom hash(Atom value, const Type* type);
  Atom hashFields(Atom value, const Type* type);
  Atom compare(Atom a, Atom b, const Type* type);
  Atom show(Atom value, const Type* type);
  Atom showTuple(Atom value, const Type* type);
  /// A value that is no member is a number, or the members that add up to it: with `[Flags]`, or if `asFlags`.
  Atom showEnum(Atom value, const Type* type, bool asFlags);
  /// A new array of an enum's names or values, in the order of the values.
  Atom enumTable(const Type* type, bool ofNames);
  /// `args` is the value, and then its format if it has one.
  Atom appendValue(const Atoms& args, const Type* type);

private:
  /// The first method of that name that `owner` declares, and that is not static.
  FunctionUse methodOf(const Type* owner, const std::string& name);
  /// Whether every value of `type` has the version of this method that `object` has.
  bool inheritsFromObject(const Type* type, const std::string& name);
  std::optional<FunctionUse> appenderOf(const Type* type, size_t parameterCount);
  Types partTypesOf(const Type* type);
  std::vector<Field*> enumMembersOf(const Type* type);
  Atom equalNotNull(Atom a, Atom b, const Type* type);
  Atom hashNotNull(Atom value, const Type* type);
  Atom compareNotNull(Atom a, Atom b, const Type* type);
  Atom showNotNull(Atom value, const Type* type);
  Atom appendNotNull(Atom value, const Type* type, std::optional<Atom> format);

  CallLowering& calls_;
  DelegateLowering& delegates_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  Intrinsics& intrinsics_;
  ObjectLowering& objects_;
  VirtualCalls& virtuals_;
};

} // namespace funarg::frontend::csharp
