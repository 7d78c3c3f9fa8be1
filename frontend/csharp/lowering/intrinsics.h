// The library's `extern` methods.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;
class DelegateLowering;
class FunctionLowering;
class MulticastLowering;
class ObjectLowering;
class ValueOperations;

class Intrinsics : LoweringUnit {
public:
  Intrinsics(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls, DelegateLowering& delegates,
             FunctionLowering& functions, MulticastLowering& multicast, ObjectLowering& objects,
             ValueOperations& values)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls), delegates_(delegates), functions_(functions),
        multicast_(multicast), objects_(objects), values_(values) {}

  Atom intrinsic(const FunctionUse& use, const Atoms& args);
  Atom typeObjectOf(Atom value, const Type* type);

private:
  Atom genericIntrinsic(const std::string& name, const Type* type, const Atoms& args);
  Atom integerIn(Atom object);
  Atom create(const Type* type);

  BodyLowering& bodies_;
  CallLowering& calls_;
  DelegateLowering& delegates_;
  FunctionLowering& functions_;
  MulticastLowering& multicast_;
  ObjectLowering& objects_;
  ValueOperations& values_;
};

} // namespace funarg::frontend::csharp
