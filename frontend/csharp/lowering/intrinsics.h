// The library's `extern` methods.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;
class DelegateIntrinsics;
class DelegateLowering;
class FunctionLowering;

class ObjectLowering;
class ValueOperations;

class Intrinsics : LoweringUnit {
public:
  Intrinsics(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls,
             DelegateIntrinsics& delegateIntrinsics, DelegateLowering& delegates, FunctionLowering& functions,
             ObjectLowering& objects, ValueOperations& values)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls), delegateIntrinsics_(delegateIntrinsics),
        delegates_(delegates), functions_(functions), objects_(objects), values_(values) {}

  Atom intrinsic(const FunctionUse& use, const Atoms& args);
  /// `GetType` or `MemberwiseClone`, which go by what `value` is known to be.
  Atom memberOfObject(const std::string& name, Atom value, const Type* type);
  /// As `Type.ToString` gives it.
  Atom nameOf(const Type* type);

private:
  Atom genericIntrinsic(const std::string& name, const Type* type, const Atoms& args);
  Atom typeIntrinsic(const std::string& name, const Type* type);
  Atom clone(Atom value, const Type* exact);
  Atom integerIn(Atom object);
  Atom isSmallZero(Atom value);
  Atom hasNoBitSet(Atom value);
  Atom create(const Type* type);

  BodyLowering& bodies_;
  CallLowering& calls_;
  DelegateIntrinsics& delegateIntrinsics_;
  DelegateLowering& delegates_;
  FunctionLowering& functions_;

  ObjectLowering& objects_;
  ValueOperations& values_;
};

} // namespace funarg::frontend::csharp
