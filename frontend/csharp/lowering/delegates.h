// Makes and invokes delegates: lambdas and method groups.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;
class ExpressionLowering;
class FunctionLowering;
class LocalFunctionLowering;
class ObjectLowering;
class Places;
class VirtualCalls;

class DelegateLowering : LoweringUnit {
public:
  DelegateLowering(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls, ExpressionLowering& expressions,
                   FunctionLowering& functions, LocalFunctionLowering& localFunctions, ObjectLowering& objects,
                   Places& places, VirtualCalls& virtuals)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls), expressions_(expressions), functions_(functions),
        localFunctions_(localFunctions), objects_(objects), places_(places), virtuals_(virtuals) {}

  /// How many lambdas have been lowered so far.
  size_t lambdaCount() const { return lambdaCount_; }
  Atom asFunction(Atom delegate);
  Atom asDelegate(Atom function, const Type* type);
  Atom apply(Atom function, Atoms args);
  Atom invoke(Atom delegate, const Type* type, Atoms args);
  Atom functionValue(const Closure& node, const Type* type);
  Atom functionValue(const MethodValue& node, const Type* type);

private:
  /// `receiver` has the type `known`.
  Atom bindMethod(const MethodValue& node, const Type* type, const FunctionUse& target, Atom receiver,
                  const Type* known);
  Atom functionRef(const MethodValue& node, const Type* type, const FunctionUse& target, std::optional<Atom> receiver);
  Atom localFunctionValue(const MethodValue& node, const Type* type);
  ir::CacheTraits cachingOf(const MethodValue& node, const Type* type);

  BodyLowering& bodies_;
  CallLowering& calls_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  LocalFunctionLowering& localFunctions_;
  ObjectLowering& objects_;
  Places& places_;
  VirtualCalls& virtuals_;
  size_t lambdaCount_ = 0;
};

} // namespace funarg::frontend::csharp
