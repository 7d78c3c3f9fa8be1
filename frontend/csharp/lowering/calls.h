// Lowers calls of methods, constructors, accessors and delegates.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class DelegateLowering;
class ExpressionLowering;
class FunctionLowering;
class Intrinsics;
class LocalFunctionLowering;
class ObjectLowering;
class Places;
class VirtualCalls;
struct Callee;

class CallLowering : LoweringUnit {
public:
  CallLowering(const LoweringUnit& unit, BodyLowering& bodies, DelegateLowering& delegates,
               ExpressionLowering& expressions, FunctionLowering& functions, Intrinsics& intrinsics,
               LocalFunctionLowering& localFunctions, ObjectLowering& objects, Places& places, VirtualCalls& virtuals)
      : LoweringUnit(unit), bodies_(bodies), delegates_(delegates), expressions_(expressions), functions_(functions),
        intrinsics_(intrinsics), localFunctions_(localFunctions), objects_(objects), places_(places),
        virtuals_(virtuals) {}

  /// `last`, if it is not null, is given the last argument.
  Atom lowerCall(const Call& node, Atom* last = nullptr);
  Atom lowerInvoke(const Invoke& node);
  /// Calls exactly `use`. `args` starts with the receiver, if there is one, as `use` takes it.
  Atom callFunction(const FunctionUse& use, Atoms args);
  /// Calls whichever version of `use` belongs to `value`, which is not null.
  Atom callMethod(const FunctionUse& use, Atom value, const Type* type, Atoms args);
  Atom construct(const FunctionUse& constructor, Atoms args);
  /// Passes on arguments that follow the signature `from` to a function that has the signature `to`.
  Atom adapt(const Signature& from, const Signature& to, Atoms args, llvm::function_ref<Atom(Atoms)> call);

private:
  Atom lowerChainedCall(const Call& node, const FunctionUse& use);
  Atom withArguments(const Exprs& arguments, const std::vector<Parameter>& parameters,
                     llvm::function_ref<Atom(Atoms)> call);
  Atom receiverFor(const Callee& callee, Atom value, const Type* type);
  Atom callResolved(const FunctionUse& use, const Callee& callee, std::optional<Atom> receiver, Atoms args);

  BodyLowering& bodies_;
  DelegateLowering& delegates_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  Intrinsics& intrinsics_;
  LocalFunctionLowering& localFunctions_;
  ObjectLowering& objects_;
  Places& places_;
  VirtualCalls& virtuals_;
};

} // namespace funarg::frontend::csharp
